// Looks at the machine, and tries nvcc on a real kernel. Nothing here judges what it finds.
#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <iterator>
#include <sstream>

#include "course/workspace.hpp"
#include "doctor/doctor.hpp"
#include "system/process.hpp"

namespace steps::health {
namespace {

// Runs a tool that may hang on a broken machine.
ProcessResult ask(const Strings& arguments) {
    Command command(arguments);
    command.timeout = std::chrono::seconds(60);
    return run_process(command);
}

std::string first_line(const std::string& text) {
    return text.substr(0, text.find('\n'));
}

// The rest of the line after the first `key`; empty if there is none.
std::string after(const std::string& text, const std::string& key) {
    return contains(text, key) ? first_line(text.substr(text.find(key) + key.size())) : "";
}

// "sm_75\nsm_90a" gives 75 and 90.
std::vector<int> numbers_in(std::string text) {
    std::replace_if(text.begin(), text.end(), [](char letter) { return letter < '0' || letter > '9'; }, ' ');
    std::istringstream numbers(text);
    return {std::istream_iterator<int>(numbers), std::istream_iterator<int>()};
}

std::string variable_or(const std::string& name, const std::string& otherwise) {
    return environment(name).empty() ? otherwise : environment(name);
}

std::string version_of(const Strings& program) {
    const ProcessResult result = ask(program + Strings{"--version"});
    return result.succeeded() ? first_line(result.output) : "none";
}

void gather_driver(const Machine& machine, Facts& facts) {
    // PCI vendor 0x10de is NVIDIA, and class 0x03 is display controllers.
    for (const fs::path& device : entries_of(machine.root / "sys/bus/pci/devices")) {
        facts.card_on_bus |= starts_with(text_of(device / "vendor"), "0x10de") &&
                             starts_with(text_of(device / "class"), "0x03");
    }
    std::error_code ignored;
    for (const char* folder : {"usr/lib64-nvidia", "usr/lib/wsl/lib", "usr/local/nvidia/lib64",
                               "usr/lib/x86_64-linux-gnu", "usr/lib/aarch64-linux-gnu", "usr/lib64"}) {
        if (facts.driver_folder.empty() && fs::exists(machine.root / folder / "libcuda.so.1", ignored)) {
            facts.driver_folder = machine.root / folder;
        }
    }
    if (const char* visible = std::getenv("CUDA_VISIBLE_DEVICES")) {
        facts.visible_devices = visible;
    }
    // nvidia-smi goes first because it can be timed out: a driver that hangs it would hang us too.
    const fs::path smi = find_program("nvidia-smi", {machine.root / "usr/lib/wsl/lib"});
    if (!smi.empty()) {
        const ProcessResult result = ask({smi, "--query-gpu=driver_version", "--format=csv,noheader"});
        facts.nvidia_smi = trimmed(first_line(result.output));
        if (result.ending == Ending::timed_out) {
            facts.driver.state = Driver::State::no_answer;
            return;
        }
    }
    facts.driver = read_driver(machine.driver_library);
}

// Those whose header nvcc finds.
Strings find_libraries(const fs::path& nvcc, const std::string& host_compiler, const fs::path& scratch) {
    std::string probe;
    for (const auto& [name, header] : {std::pair{"CUPTI", "cupti.h"},
                                       {"NVTX", "nvtx3/nvToolsExt.h"},
                                       {"cuBLAS", "cublas_v2.h"},
                                       {"cuSPARSE", "cusparse.h"},
                                       {"cuDNN", "cudnn.h"},
                                       {"NCCL", "nccl.h"}}) {
        probe += fmt::format("#if __has_include(<{}>)\nlibrary: {}\n#endif\n", header, name);
    }
    write_file(scratch / "libraries.cpp", probe);
    const fs::path cupti = nvcc.parent_path() / "../extras/CUPTI/include";
    Strings libraries;
    for (const std::string& line : lines_of(
             ask({nvcc, "-ccbin", host_compiler, "-I", cupti, "-E", scratch / "libraries.cpp"}).output)) {
        if (starts_with(line, "library: ")) {
            libraries.push_back(after(line, ": "));
        }
    }
    return libraries;
}

Attempt attempt(const Strings& arguments) {
    constexpr std::size_t quoted_bytes = 600;
    const ProcessResult result = ask(arguments);
    const std::string output = trimmed(result.output.substr(0, quoted_bytes));
    return {result.succeeded(),
            output.empty() && !result.succeeded() ? "it " + result.how_it_ended() : output};
}

void gather_toolkit(const std::string& nvcc, const fs::path& trial, Facts& facts) {
    Toolkit& toolkit = facts.toolkit.emplace();
    toolkit.nvcc = nvcc;
    toolkit.on_path = !find_program("nvcc").empty();
    const std::vector<int> release = numbers_in(after(ask({nvcc, "--version"}).output, "release "));
    toolkit.version = release.size() < 2 ? 0 : (release[0] * 1000) + (release[1] * 10);
    if (toolkit.version < oldest_cuda) {
        return;
    }
    const TemporaryFolder scratch;
    toolkit.architectures = numbers_in(ask({nvcc, "--list-gpu-code"}).output);
    toolkit.libraries = find_libraries(nvcc, facts.host_compiler, scratch.path());

    // As the course builds: machine code for the card, or PTX for a card that the toolkit does not know.
    const int card = facts.driver.cards.empty() ? 0 : facts.driver.cards.front().architecture;
    const bool usable = card >= oldest_architecture;
    const std::string code =
        fmt::format("-arch=sm_{}", usable && toolkit.knows(card) ? card : oldest_architecture);
    const fs::path program = scratch.path() / "trial";
    facts.compile = attempt({nvcc, "-ccbin", facts.host_compiler, code, trial, "-o", program});
    if (facts.compile->worked && usable) {
        facts.launch = attempt({program});
    }
}

}  // namespace

Facts gather(const Workspace& workspace, const Machine& machine) {
    Facts facts;
    gather_driver(machine, facts);

    const std::string compiler = variable_or("CXX", "g++");
    const std::string cache = text_of(workspace.build_dir / "CMakeCache.txt");
    facts.build_folder = workspace.build_dir;
    facts.host_compiler = variable_or("CUDAHOSTCXX", compiler);
    facts.asked_architectures =
        numbers_in(variable_or("CUDAARCHS", after(cache, "\nCMAKE_CUDA_ARCHITECTURES:")));
    const std::string nvcc = find_nvcc(workspace.root, machine.root == "/" ? "" : machine.root);
    facts.toolkit_switched_off = nvcc == "OFF";
    if (!nvcc.empty() && !facts.toolkit_switched_off) {
        gather_toolkit(nvcc, workspace.root / "common/runner/doctor/trial.cu", facts);
    }

    facts.compiler_version = version_of(split(compiler, ' '));
    facts.cmake_version = replaced(version_of({"cmake"}), "cmake version ", "");
    // The installer has the table of packages, and knows how to look for each.
    const fs::path installer = workspace.root / "common/packages/packages.sh";
    for (const std::string& line : lines_of(ask({"bash", installer, "describe"}).output)) {
        if (const Strings fields = split(line, '\t'); fields.size() >= 2) {
            facts.packages.push_back({fields[1], fields.size() > 2 ? fields[2] : "", fields[0] == "found"});
        }
    }

    facts.wsl = contains(text_of(machine.root / "proc/sys/kernel/osrelease"), "microsoft");
    facts.colab = !environment("COLAB_RELEASE_TAG").empty();
    facts.nvprof = !find_program("nvprof").empty();
    facts.counters_forbidden = geteuid() != 0 && contains(text_of(machine.root / "proc/driver/nvidia/params"),
                                                          "RmProfilingAdminOnly: 1");
    facts.peer_to_peer_disabled = environment("NCCL_P2P_DISABLE") == "1";
    return facts;
}

}  // namespace steps::health
