#include "compiler/symbols.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <string_view>

#include "compiler/places.hpp"
#include "compiler/process.hpp"

namespace sim::compiler {
namespace {

// Each has a cudasim_ twin in engine/hooks/library_hooks.cpp or intrinsics/machine.cpp.
constexpr std::array<std::string_view, 26> hooked{"memcpy",
                                                  "memmove",
                                                  "memset",
                                                  "memcmp",
                                                  "fread",
                                                  "fwrite",
                                                  "sincos",
                                                  "sincosf",
                                                  "frexp",
                                                  "frexpf",
                                                  "modf",
                                                  "modff",
                                                  "malloc",
                                                  "calloc",
                                                  "free",
                                                  "_Znwm",
                                                  "_Znam",
                                                  "_ZdlPv",
                                                  "_ZdaPv",
                                                  "_ZdlPvm",
                                                  "_ZdaPvm",
                                                  "printf",
                                                  "clock",
                                                  "__assert_fail",
                                                  "__cxa_guard_acquire",
                                                  "__cxa_guard_release"};

// Each has a cudasim_fast_ twin in fast/.
constexpr std::array<std::string_view, 7> hooked_when_fast{"printf",
                                                           "clock",
                                                           "__assert_fail",
                                                           "__cxa_guard_acquire",
                                                           "__cxa_guard_release",
                                                           "__sanitizer_cov_trace_pc",
                                                           "__ubsan_handle_type_mismatch_v1"};

// The entry points that need the running thread, and that <sim/fast/engine.hpp> does not have inline. Each
// has a fast_ twin in fast/, in the same namespace and with the same parameters.
constexpr std::array<std::string_view, 17> entry_points{"trap",
                                                        "warp_gather",
                                                        "dynamic_shared_memory",
                                                        "lies_in",
                                                        "is_local",
                                                        "read_clock",
                                                        "tile_lanes",
                                                        "check_wide_tiles",
                                                        "meet_in_tile",
                                                        "launched_cooperatively",
                                                        "wait_for_other_blocks",
                                                        "load_fragment",
                                                        "store_fragment",
                                                        "multiply_fragments",
                                                        "load_matrices",
                                                        "store_matrices",
                                                        "multiply_matrices"};

// Each has an estimating_ twin in sampling/, likewise.
constexpr std::array<std::string_view, 13> counted_entry_points{
    "begin_atomic",         "end_atomic",         "fence",          "async_copy",
    "async_commit",         "async_wait",         "load_fragment",  "store_fragment",
    "load_matrices",        "multiply_fragments", "store_matrices", "multiply_matrices",
    "wait_for_other_blocks"};

// An estimating run takes the checked run's twins of these.
constexpr std::array<std::string_view, 5> hooked_when_estimating{
    "printf", "clock", "__assert_fail", "__cxa_guard_acquire", "__cxa_guard_release"};

template <typename Names>
std::string twin_of_entry_point(const std::string& symbol, const Names& names, const std::string& prefix) {
    const auto mangled = [](const std::string& name) {
        return "_ZN3sim6detail" + std::to_string(name.size()) + name;
    };
    for (const std::string_view name : names) {
        if (const std::string start = mangled(std::string(name)); symbol.rfind(start, 0) == 0) {
            return mangled(prefix + std::string(name)) + symbol.substr(start.size());
        }
    }
    return "";
}

// The symbol that takes the place of an undefined one, or nothing.
std::string twin_of(const std::string& symbol, translator::Mode mode) {
    const auto is_in = [&](const auto& names) {
        return std::find(names.begin(), names.end(), symbol) != names.end();
    };
    if (mode == translator::Mode::checked) {
        return is_in(hooked) ? "cudasim_" + symbol : "";
    }
    if (mode == translator::Mode::fast) {
        return is_in(hooked_when_fast) ? "cudasim_fast_" + symbol
                                       : twin_of_entry_point(symbol, entry_points, "fast_");
    }
    if (is_watching_hook(symbol)) {
        return "cudasim_estimating" + symbol;
    }
    return is_in(hooked_when_estimating) ? "cudasim_" + symbol
                                         : twin_of_entry_point(symbol, counted_entry_points, "estimating_");
}

// Mangled names in namespaces std and __gnu_cxx.
bool is_standard_library(std::string_view name) {
    constexpr std::array<std::string_view, 7> prefixes{"_ZSt",   "_ZNSt",         "_ZNKSt",        "_ZNSa",
                                                       "_ZNKSa", "_ZN9__gnu_cxx", "_ZNK9__gnu_cxx"};
    return std::any_of(prefixes.begin(), prefixes.end(),
                       [&](std::string_view prefix) { return name.substr(0, prefix.size()) == prefix; });
}

std::string tool(const char* as_built, const char* name) {
    return access(as_built, X_OK) == 0 ? as_built : name;
}

}  // namespace

// Of all copies of an inline function, the linker keeps the first. So that watched code keeps its watched
// std::max, and the simulator its unwatched std::vector, the watched copies get names of their own.
void redirect_symbols(const std::filesystem::path& input, const std::filesystem::path& output,
                      translator::Mode mode) {
    const Scratch table(output.string() + ".symbols");
    std::istringstream rows(run({tool(CUDASIM_NM, "nm"), "--portability", input}));
    std::ostringstream renames;
    for (std::string row; std::getline(rows, row);) {
        std::string name;
        char kind = 0;
        std::istringstream(row) >> name >> kind;
        if (const std::string twin = kind == 'U' ? twin_of(name, mode) : ""; !twin.empty()) {
            renames << name << ' ' << twin << '\n';
        } else if ((kind == 'W' || kind == 'n') && is_standard_library(name)) {  // n: a group's signature
            renames << name << ' ' << name << ".watched\n";
        }
    }
    write_file(table.path(), "# old new\n" + renames.str());  // objcopy refuses an empty file
    run({tool(CUDASIM_OBJCOPY, "objcopy"), "--redefine-syms=" + table.path().string(), input, output});
}

}  // namespace sim::compiler
