// Refuses files that cannot be compiled, and outputs that would do harm.
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <set>

#include "sim/simulation.hpp"
#include "system/error.hpp"

namespace steps {

bool is_source(const fs::path& file) {
    return has({".cu", ".cpp", ".cc", ".cxx", ".c"}, file.extension().string());
}

namespace {

bool is_header(const fs::path& file) {
    return has({".cuh", ".h", ".hpp", ".hh", ".hxx", ".inl"}, file.extension().string());
}

[[noreturn]] void refuse(const std::string& path, const std::string& why) {
    throw Error(path + " " + why, exit_usage);
}

void check_source(const std::string& file) {
    std::error_code ignored;
    if (fs::is_directory(file, ignored)) {
        refuse(file, "is a folder. Name the files in it, as in " + (fs::path(file) / "*.cu").string());
    }
    if (access(file.c_str(), R_OK) != 0) {
        refuse(file,
               errno == ENOENT ? "does not exist" : fmt::format("cannot be read: {}", std::strerror(errno)));
    }
    if (is_header(file)) {
        refuse(file, "is a header. Name only the .cu and .cpp files: they include their headers themselves.");
    }
    if (!is_source(file) || !fs::is_regular_file(file)) {
        refuse(file, "is not a .cu, .cpp, .cc, .cxx or .c file. The program's own arguments go after --");
    }
    const std::string text = read_file(file);
    if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff")) {
        refuse(file, "is saved as UTF-16, which compilers do not read. Save it as UTF-8.");
    }
    if (text.find('\0') != std::string::npos) {
        refuse(file, "is not plain text; it may be UTF-16. Save it as UTF-8.");
    }
}

void check_output(const std::string& option, const std::string& file) {
    if (file.empty()) {
        return;
    }
    // As in "--trace add.cu main.cu", where the name of the picture was forgotten.
    std::error_code ignored;
    if (const fs::path target = fs::weakly_canonical(file, ignored); is_source(target) || is_header(target)) {
        refuse(file, "is source code, which " + option + " would overwrite. Name the file to write first.");
    }
    if (fs::is_directory(file, ignored)) {
        refuse(file, fmt::format("is a folder, and {} needs the name of a file", option));
    }
    const fs::path written =
        fs::exists(file, ignored) ? fs::path(file) : fs::absolute(file).parent_path() / ".";
    if (access(written.c_str(), W_OK) != 0) {
        refuse(file, fmt::format("cannot be written: {}", std::strerror(errno)));
    }
}

}  // namespace

void check_inputs(const Simulation& simulation) {
    std::set<fs::path> seen;
    for (const std::string& file : simulation.files) {
        check_source(file);
        if (!seen.insert(fs::canonical(file)).second) {
            refuse(file, "is named twice");
        }
    }
    for (const std::string& folder : simulation.include_folders) {
        if (!fs::is_directory(folder)) {
            refuse(folder, "is not a folder, which -I needs");
        }
    }
    check_output("--counters", simulation.counters);
    check_output("--trace", simulation.trace);
    if (!simulation.trace.empty() && simulation.trace == simulation.counters) {
        refuse(simulation.trace, "cannot hold both the counters and the trace");
    }
}

}  // namespace steps
