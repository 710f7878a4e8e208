#include "host/source.hpp"

#include <fcntl.h>
#include <link.h>
#include <unistd.h>
#include <unwind.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>
#include <set>
#include <sstream>

#include "host/lasting.hpp"
#include "host/text.hpp"
#include "subprocess/subprocess.hpp"

namespace sim::detail {
namespace {

namespace fs = std::filesystem;

// A fact of the executable, whichever thread asks.
struct Sources {
    std::recursive_mutex mutex;
    std::set<std::string> own_files;
    std::map<std::uintptr_t, std::vector<SourceLine>> frames;  // with inlined calls, innermost first
};

std::string normal_path(const std::string& file) {
    std::error_code error;
    const fs::path path = fs::weakly_canonical(file, error);
    return error ? file : path.string();
}

std::uintptr_t load_address() {
    std::uintptr_t address = 0;
    dl_iterate_phdr(
        [](dl_phdr_info* program, std::size_t, void* result) {
            *static_cast<std::uintptr_t*>(result) = program->dlpi_addr;
            return 1;
        },
        &address);
    return address;
}

// "FILE:LINE", perhaps followed by " (discriminator 2)". An unknown place is "??:0" or "FILE:?".
SourceLine parse_place(const std::string& place) {
    const std::size_t colon = place.rfind(':');
    const long line = colon == std::string::npos ? 0 : std::strtol(place.c_str() + colon + 1, nullptr, 10);
    return line == 0 ? SourceLine() : SourceLine{normal_path(place.substr(0, colon)), static_cast<int>(line)};
}

void run_addr2line(const std::vector<std::uintptr_t>& pcs) {
    // The one found at build time comes first: a conda environment's has a prefix and may not be on PATH.
    const bool as_built = access(CUDASIM_ADDR2LINE, X_OK) == 0;
    // Under an emulator, another process that opens our "exe" gets the emulator. We get the program.
    static const int program = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    subprocess::Words command{as_built ? CUDASIM_ADDR2LINE : "addr2line", "-a", "-i", "-e",
                              text("/proc/", getpid(), "/fd/", program)};
    for (const std::uintptr_t pc : pcs) {
        // A return address lies just after its call.
        command.push_back(text(std::hex, pc - 1 - load_address()));
    }
    std::istringstream rows;
    try {
        rows.str(subprocess::run(command, subprocess::Errors::dropped).output);
    } catch (const std::system_error&) {
        return;  // the mistake is still reported, at "an unknown line"
    }
    std::size_t seen = 0;
    for (std::string row; std::getline(rows, row);) {
        if (row.rfind("0x", 0) == 0) {
            ++seen;
        } else if (const SourceLine place = parse_place(row); place.line > 0 && seen > 0) {
            lasting<Sources>().frames[pcs.at(seen - 1)].push_back(place);
        }
    }
}

bool is_library_file(const std::string& file) {
    return file.rfind(CUDASIM_SOURCE_DIR, 0) == 0 || file.rfind("/usr/", 0) == 0 ||
           file.find("/include/c++/") != std::string::npos ||
           file.find("/include/cudasim/") != std::string::npos;  // where cmake --install puts our headers
}

}  // namespace

Trace Trace::here() {
    struct Walk {
        Trace trace;
        std::size_t depth = 0;
    } walk;
    _Unwind_Backtrace(
        [](_Unwind_Context* context, void* state) {
            auto& [trace, depth] = *static_cast<Walk*>(state);
            trace.frames_[depth++] = _Unwind_GetIP(context);
            return depth == trace.frames_.size() ? _URC_END_OF_STACK : _URC_NO_REASON;
        },
        &walk);
    return walk.trace;
}

void Trace::prepare(const std::vector<Trace>& traces) {
    constexpr std::size_t batch = 2000;  // keeps the command line short enough
    const std::lock_guard lock(lasting<Sources>().mutex);
    std::vector<std::uintptr_t> unknown;
    for (const Trace& trace : traces) {
        for (const std::uintptr_t pc : trace.frames_) {
            if (pc != 0 && lasting<Sources>().frames.try_emplace(pc).second) {
                unknown.push_back(pc);
            }
        }
        if (unknown.size() >= batch) {
            run_addr2line(std::exchange(unknown, {}));
        }
    }
    if (!unknown.empty()) {
        run_addr2line(unknown);
    }
}

SourceLine Trace::own_line(int skip) const {
    const std::lock_guard lock(lasting<Sources>().mutex);
    prepare({*this});
    auto& sources = lasting<Sources>();
    SourceLine helper;
    for (const std::uintptr_t pc : frames_) {
        for (const SourceLine& frame : sources.frames[pc]) {
            if (sources.own_files.count(frame.file) != 0 && skip-- == 0) {
                return frame;
            }
            if (helper.line == 0 && !is_library_file(frame.file)) {
                helper = frame;
            }
        }
    }
    return helper;
}

std::string to_string(const SourceLine& where) {
    if (where.line == 0) {
        return "an unknown line";
    }
    std::error_code error;
    const fs::path relative = fs::path(normal_path(where.file)).lexically_relative(fs::current_path(error));
    const bool inside = !relative.empty() && *relative.begin() != "..";
    return text(inside ? relative.string() : where.file, ':', where.line);
}

const std::set<std::string>& own_files() {
    return lasting<Sources>().own_files;
}

std::string own_path(const std::string& file) {
    const std::string path = normal_path(file);
    return own_files().count(path) != 0 ? path : "";
}

std::string source_text(const SourceLine& where) {
    std::ifstream file(where.file);
    std::string line;
    for (int number = 0; number < where.line; ++number) {
        if (!std::getline(file, line)) {
            return "";
        }
    }
    return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

// The translator has each watched file call this at start-up, for itself and for its own headers.
extern "C" int cudasim_own_file(const char* file) {
    const std::lock_guard lock(lasting<Sources>().mutex);
    lasting<Sources>().own_files.insert(normal_path(file));
    return 0;
}

}  // namespace sim::detail
