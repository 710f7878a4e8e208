// Cheap summaries of the machine, which change when CMake would find something else on it.
#include <fmt/format.h>

#include "course/workspace.hpp"
#include "system/process.hpp"

namespace steps {
namespace {

// Where the path leads, and when that last changed. Empty if nothing is there.
std::string describe(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    if (error) {
        return {};
    }
    return fmt::format("{} {}\n", real.string(), fs::last_write_time(real, error).time_since_epoch().count());
}

std::string describe_variables(const Strings& names) {
    std::string text;
    for (const std::string& name : names) {
        text += fmt::format("{}={}\n", name, environment(name));
    }
    return text;
}

// The driver's own list of cards, which is there without starting CUDA.
std::string describe_cards() {
    Strings models;
    for (const fs::path& card : entries_of("/proc/driver/nvidia/gpus")) {
        models.push_back(before(text_of(card / "information"), '\n'));
    }
    return joined(models, "\n") + describe(find_program("nvidia-smi", {"/usr/lib/wsl/lib"}));
}

}  // namespace

std::string find_nvcc(const fs::path& root, const fs::path& machine) {
    const ProcessResult result = run_process(Command(
        {"cmake", "-DSTEPS_MACHINE=" + machine.string(), "-P", root / "common/cmake/find_nvcc.cmake"}));
    return result.succeeded() ? trimmed(result.output) : "";
}

std::string toolchain_fingerprint(const fs::path& root) {
    std::string text = describe_variables(
        {"STEPS_CUDA", "CXX", "CUDACXX", "CUDAHOSTCXX", "CUDAARCHS", "CXXFLAGS", "CUDAFLAGS", "LDFLAGS"});
    for (const char* program : {"c++", "g++", "cmake", "ninja"}) {
        text += describe(find_program(program));
    }
    return text + describe(find_nvcc(root)) + describe_cards();
}

std::string packages_fingerprint(const fs::path& python_record) {
    Strings prefixes = split(environment("CMAKE_PREFIX_PATH") + ":" + environment("CONDA_PREFIX"), ':');
    prefixes += {"/usr", "/usr/local", "/usr/local/cuda"};
    std::string text = describe_variables({"CMAKE_PREFIX_PATH", "STEPS_PYTHON", "VIRTUAL_ENV"}) +
                       describe("/var/lib/dpkg/status") + describe(python_record);
    for (const std::string& prefix : prefixes) {
        for (const char* folder : {"include", "lib", "lib64", "conda-meta"}) {
            text += describe(fs::path(prefix) / folder);
        }
    }
    return text;
}

}  // namespace steps
