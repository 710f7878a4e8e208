// Options from the command line. CLI11 does the parsing, out of sight, because it is slow to compile.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace kit {

// An int takes a whole number from 1 up. A double takes a number from 1e-9 to 1e9, so that a product of a few
// cannot overflow. Each also takes 0 if that is its default. A text takes anything, and a bool is a switch.
struct Option {
    std::string flag;  // such as "--layers"
    // Holds the default, and receives what was given.
    std::variant<int*, double*, std::optional<std::string>*, bool*> value;
    std::string help;
};

using NumberOption = Option;

// Returns nothing if the program should go on, and else its exit code: 0 after --help, and 2 after a message
// on standard error that names the flag at fault.
std::optional<int> parse_options(int argc, const char* const* argv, const std::string& description,
                                 const std::vector<Option>& options);

}  // namespace kit
