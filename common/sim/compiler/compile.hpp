// Compiles one source for the simulator: preprocess, translate, compile with hooks, redirect symbols.
#pragma once

#include <filesystem>

#include "compiler/process.hpp"
#include "translator/mode.hpp"

namespace sim::compiler {

struct Compilation {
    translator::Mode mode = translator::Mode::checked;
    std::string compiler;
    Command flags;
    Command dependency_flags;  // -MD and its kin, which only the preprocessor may see
    std::filesystem::path source;
    std::filesystem::path object;
};

// Takes apart a command line of the form [--fast|--estimate] COMPILER FLAGS... -o OBJECT -c SOURCE.
Compilation parse_compilation(const Command& command);

// Throws ToolFailed, translator::Diagnostic or std::runtime_error.
void compile(const Compilation& compilation);

}  // namespace sim::compiler
