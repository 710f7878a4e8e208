// From addresses in the running program to lines of its source.
#pragma once

#include <sim/record.hpp>

#include <array>
#include <cstdint>
#include <set>
#include <vector>

namespace sim::detail {

// Return addresses, innermost first. Taking one is cheap; it becomes a line only when there is a report.
class Trace {
public:
    Trace() = default;
    explicit Trace(std::uintptr_t pc) : frames_{pc} {}

    static Trace here();

    // The innermost line in the program's own files: not a system header's, nor a helper library's.
    [[nodiscard]] SourceLine line() const { return own_line(0); }

    // The next such line: the one that called the function in which line() stands.
    [[nodiscard]] SourceLine caller_line() const { return own_line(1); }

    bool operator<(const Trace& other) const { return frames_ < other.frames_; }

    // Looks up many traces at once, so that line() need not start a process for each.
    static void prepare(const std::vector<Trace>& traces);

private:
    [[nodiscard]] SourceLine own_line(int skip) const;

    std::array<std::uintptr_t, 18> frames_{};
};

// FILE:LINE, relative to the working folder if the file is inside it.
std::string to_string(const SourceLine& where);

// The watched files and their own headers.
const std::set<std::string>& own_files();

// The path by which own_files() has a file, or nothing if it is not among them.
std::string own_path(const std::string& file);

// The text of a line, or nothing if the file cannot be read.
std::string source_text(const SourceLine& where);

}  // namespace sim::detail
