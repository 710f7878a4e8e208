#include "compiler/compile.hpp"

#include <algorithm>
#include <iostream>

#include "compiler/places.hpp"
#include "compiler/symbols.hpp"
#include "translator/device_rules.hpp"
#include "translator/fast_needs.hpp"
#include "translator/lexer.hpp"
#include "translator/lowered.hpp"
#include "translator/rewrites.hpp"
#include "translator/translate.hpp"
#include "translator/two_sides.hpp"
#include "translator/unsupported.hpp"

namespace sim::compiler {
namespace {

using translator::Mode;

Command operator+(Command command, const Command& more) {
    command.insert(command.end(), more.begin(), more.end());
    return command;
}

// CMake compiles FILE.cu through a one-line FILE.cu.cpp, so that the same file can also go to nvcc.
bool is_cuda(const std::filesystem::path& source) {
    return source.extension() == ".cu" || source.stem().extension() == ".cu";
}

// They come after the caller's flags, and so win over them.
Command code_flags() {
    return {"-Og",  // inlines, which `flatten` needs, but neither splits nor merges loads and stores
            "-ffp-contract=off",  // g++ would fuse a product and a sum on some processors only
            "-fno-lto",
            "-fno-strict-aliasing",
            "-fno-stack-protector",
            "-fno-builtin-printf",
            "-Wno-unknown-pragmas",
            "-Wno-dangling-else"};
}

// The scheduler takes an address as a place in the source: keep the code in order, and unmerged.
Command step_flags() {
    return {"-fsanitize-coverage=trace-pc", "-fno-reorder-blocks", "-fno-thread-jumps", "-fno-shrink-wrap"};
}

Command hook_flags() {
    return step_flags() +
           Command{"-fsanitize=thread,bounds,alignment,object-size,integer-divide-by-zero,shift-exponent",
                   "-fsanitize=signed-integer-overflow",  // the result wraps round, as on a card
                   "--param=tsan-instrument-func-entry-exit=0",
                   "--param=tsan-distinguish-volatile=1",
                   "-Wno-tsan",
                   "-fno-builtin-memcpy",
                   "-fno-builtin-memmove",
                   "-fno-builtin-memset",
                   "-fno-builtin-sincos",
                   "-fno-builtin-sincosf"};
}

bool has_flag(const Compilation& compilation, std::string_view flag) {
    return std::find(compilation.flags.begin(), compilation.flags.end(), flag) != compilation.flags.end();
}

// The results must be those of a checked run: an overflow wraps round.
Command fast_flags(const Compilation& compilation, std::string_view preprocessed) {
    const translator::Source source(preprocessed);
    Command flags{"-fwrapv"};
    if (translator::casts_pointers(source)) {
        flags.emplace_back("-fsanitize=alignment");  // a card faults where a CPU would go on
    }
    const bool in_step =
        translator::reads_active_mask(source) ||
        (translator::prints_on_device(source) && !has_flag(compilation, "-DCUDASIM_PRINT_IN_ANY_ORDER"));
    return flags + (in_step ? step_flags() : Command{"-O2", "-fpeel-loops"});
}

// g++ inlines, unrolls, hoists and merges loads as a GPU's compiler would, and only then adds the hooks. All
// that would change the code after that, or only suits a CPU, is off.
Command estimating_flags() {
    return step_flags() +
           Command{"-O2",
                   "-w",
                   "-fwrapv",
                   "-fplt",
                   "-fsanitize=thread",
                   "--param=tsan-instrument-func-entry-exit=0",
                   "--param=tsan-distinguish-volatile=1",
                   "--param=lim-expensive=1",
                   "-fno-var-tracking",
                   "-fno-var-tracking-assignments",
                   "-gno-statement-frontiers",
                   "-gno-inline-points",
                   "-fno-math-errno",
                   "-fno-tree-sra",  // would split a float4's load
                   "-fno-ipa-sra",
                   "-fno-ipa-icf",
                   "-fno-tree-pre",
                   "-fno-code-hoisting",
                   "-fno-tree-sink",
                   "-fno-tree-slsr",
                   "-fno-tree-loop-optimize",
                   "-fno-tree-loop-ivcanon",  // g++ then unrolls a loop that doubles its counter too
                   "-fno-tree-vectorize",
                   "-fno-tree-tail-merge",
                   "-fno-expensive-optimizations",
                   "-fno-optimize-sibling-calls",
                   "-fno-reorder-blocks-and-partition",
                   "-fno-crossjumping",
                   "-fno-gcse",
                   "-fno-schedule-insns",
                   "-fno-schedule-insns2",
                   "-fdisable-rtl-loop2_unroll"};
}

// Returns the compiler's warnings. If it fails over something that the simulator lacks, says so instead.
std::string run_compiler(const Compilation& compilation, const Command& arguments,
                         std::string_view preprocessed) {
    try {
        // A plain char is unsigned on ARM, and a verdict should not depend on the student's laptop.
        return run(Command{compilation.compiler, "-fsigned-char"} + compilation.flags + code_flags() +
                   arguments);
    } catch (ToolFailed& failure) {
        translator::explain_failure(preprocessed, failure.output);
        translator::explain_variable_length(preprocessed, failure.output);
        // The translator has made each kernel a lambda, which is no concern of its author's.
        const std::string heading = "In lambda function";
        for (std::size_t at = 0; (at = failure.output.find(heading, at)) != std::string::npos;) {
            failure.output.replace(at, heading.size(), "In a kernel or a lambda");
        }
        throw;
    }
}

std::string preprocess(const Compilation& compilation, const Command& arguments, const Scratch& scratch) {
    const Command always{"-E",
                         "-ftrack-macro-expansion=0",
                         "-U_FORTIFY_SOURCE",
                         "-D_FORTIFY_SOURCE=0",
                         "-x",
                         "c++",
                         compilation.mode == Mode::fast ? "-DCUDASIM_FAST" : "-UCUDASIM_FAST"};
    std::cerr << run_compiler(compilation,
                              always + arguments + Command{compilation.source, "-o", scratch.path()}, "");
    return read_file(scratch.path());
}

bool mentions_architecture(const Compilation& compilation, const translator::Source& source) {
    const auto mentions = [](const std::string& text) {
        return text.find("__CUDA_ARCH__") != std::string::npos;
    };
    return std::any_of(compilation.flags.begin(), compilation.flags.end(), mentions) ||
           std::any_of(source.files().begin(), source.files().end(), [&](const translator::SourceFile& file) {
               const std::filesystem::path path = translator::unquote(file.name);
               return (!file.system || file.has_cuda) && is_regular_file(path) && mentions(read_file(path));
           });
}

std::string preprocess_cuda(const Compilation& compilation, const Scratch& scratch) {
    Command cuda{"-D__CUDACC__", "-D__NVCC__",    "-D__CUDACC_VER_MAJOR__=13", "-D__CUDACC_VER_MINOR__=0",
                 "-include",     "cuda_runtime.h"};
    if (compilation.mode == Mode::estimating) {
        cuda = cuda + Command{"-include", "sim/detail/estimating.hpp"};
    }
    std::string source = preprocess(compilation, cuda + compilation.dependency_flags, scratch);
    const translator::Source tokens(source);
    // Few programs have inline PTX, so the others do not wait for its header.
    const Command with_ptx = cuda + Command{"-include", "sim/ptx/machine.hpp"};
    if (mentions_architecture(compilation, tokens)) {
        return translator::merge_sides(
            source, preprocess(compilation, with_ptx + Command{"-D__CUDA_ARCH__=800"}, scratch));
    }
    if (translator::has_asm(tokens)) {
        return preprocess(compilation, with_ptx + compilation.dependency_flags, scratch);
    }
    return source;
}

// By way of assembly, in which each call of a hook is tied to its statement in g++'s dump.
void compile_for_estimate(const Compilation& compilation, const Command& arguments,
                          std::string_view preprocessed, const std::filesystem::path& object) {
    const Scratch assembly(object.string() + ".s");
    const Scratch dump(object.string() + ".optimized");
    write_file(dump.path(), "");  // g++ writes none for a source with no functions
    run_compiler(compilation,
                 estimating_flags() + arguments +
                     Command{"-fdump-tree-optimized-raw-lineno-uid-asmname=" + dump.path().string(), "-dp",
                             "-S", "-o", assembly.path()},
                 preprocessed);
    write_file(assembly.path(), with_places(read_file(assembly.path()), read_file(dump.path())));
    run_compiler(compilation, {"-gdwarf-4", "-c", assembly.path(), "-o", object}, preprocessed);
}

}  // namespace

Compilation parse_compilation(const Command& command) {
    Compilation compilation;
    for (std::size_t i = 0; i < command.size(); ++i) {
        const std::string& word = command[i];
        const bool has_value = i + 1 < command.size();
        if (i == 0 && (word == "--fast" || word == "--estimate")) {
            compilation.mode = word == "--fast" ? Mode::fast : Mode::estimating;
        } else if (compilation.compiler.empty()) {
            compilation.compiler = word;
        } else if (word == "-o" && has_value) {
            compilation.object = command[++i];
        } else if (word == "-c" && has_value) {
            compilation.source = command[++i];
        } else if ((word == "-MT" || word == "-MF") && has_value) {
            compilation.dependency_flags = compilation.dependency_flags + Command{word, command[++i]};
        } else {
            (word == "-MD" || word == "-MMD" ? compilation.dependency_flags : compilation.flags)
                .push_back(word);
        }
    }
    if (compilation.source.empty() || compilation.object.empty()) {
        throw std::runtime_error("expected [--fast|--estimate] COMPILER FLAGS... -o OBJECT -c SOURCE");
    }
    return compilation;
}

void compile(const Compilation& compilation) {
    const Scratch translated(compilation.object.string() + ".ii");
    const Mode mode = compilation.mode;
    const bool cuda = is_cuda(compilation.source);
    const std::string source = cuda ? preprocess_cuda(compilation, translated)
                                    : preprocess(compilation, compilation.dependency_flags, translated);
    write_file(translated.path(),
               cuda ? translator::translate(source, mode) : translator::announce_files(source, mode));

    const Scratch hooked(compilation.object.string() + ".hooked");
    const Scratch lowered(compilation.object.string() + ".lowered");
    // -gdwarf-4 alone would ask for full debug information, which only a debugger needs.
    Command arguments{has_flag(compilation, "-g") ? "-g2" : "-g1", "-gdwarf-4", translated.path()};
    const bool has_device_code = cuda && (source.find("__global__") != std::string::npos ||
                                          source.find("__device__") != std::string::npos);
    if (has_device_code) {
        arguments.push_back(std::string(translator::lowered_dump_option) + '=' + lowered.path().string());
    }
    std::string warnings;
    if (mode == Mode::estimating) {
        compile_for_estimate(compilation, arguments, source, hooked.path());
    } else {
        const Command flags = mode == Mode::fast ? fast_flags(compilation, source) : hook_flags();
        warnings = run_compiler(compilation, flags + arguments + Command{"-c", "-o", hooked.path()}, source);
    }
    if (has_device_code) {
        translator::check_device_code(source, read_file(lowered.path()),
                                      has_flag(compilation, "-D__CUDACC_RELAXED_CONSTEXPR__"));
    }
    std::cerr << warnings;  // only now, or they would bury a refusal

    // An interrupted build must not leave half an object that looks newer than its source.
    const Scratch redirected(compilation.object.string() + ".redirected");
    redirect_symbols(hooked.path(), redirected.path(), mode);
    std::filesystem::rename(redirected.path(), compilation.object);
}

}  // namespace sim::compiler
