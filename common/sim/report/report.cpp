#include "report/report.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "report/trace.hpp"
#include "report/words.hpp"
#include "state/device.hpp"

namespace sim::detail {

// A debugger that breaks here stops at the mistake, with the kernel's thread still on the stack.
extern "C" __attribute__((noinline)) void cudasim_error_reported() {
    asm volatile("");
}

void error(const Report& report) {
    const auto lock = lock_simulator();
    if (the_device().mutes_errors) {
        return;
    }
    if (!the_device().settings().keep_going) {
        fatal_error(report);
    }
    the_device().reporter.print_error(report);
    draw_trace(&report);
    cudasim_error_reported();
}

void fatal_error(const Report& report) {
    const auto lock = lock_simulator();
    the_device().output.flush();
    the_device().reporter.print_error(report);
    mention_overflows();
    draw_trace(&report);
    cudasim_error_reported();
    stop_program();
}

void warning(const Report& report) {
    const auto lock = lock_simulator();
    the_device().reporter.print_warning(report);
}

void notice(const std::string& says) {
    const auto lock = lock_simulator();
    the_device().reporter.print_notice(says);
}

void refuse_feature(const std::string& feature, const Trace& where) {
    fatal_error({where.line(), "not supported", text("the simulator does not run ", feature),
                 "only nvcc can tell whether this is right, and only a real GPU can run it."});
}

void write_result(const std::string& path, const std::string& content) {
    std::ofstream file(path);
    const bool opened = file.is_open();
    if (file << content << std::flush) {
        return;
    }
    const std::string reason = errno == ENOSPC ? "the disk is full" : std::strerror(errno);
    std::error_code ignored;
    if (opened && is_regular_file(std::filesystem::symlink_status(path, ignored))) {
        std::filesystem::remove(path, ignored);
    }
    give_up(text("it cannot write ", path, ": ", reason));
}

void give_up(const std::string& because) {
    the_device().reporter.give_up(because);
}

void mention_overflows() {
    for (const Overflow& overflow : the_device().overflows.first_at_each_place()) {
        const std::string line = to_string(overflow.where->line());
        if (the_device().overflows.mention(line)) {
            notice(text(line, " computes ", overflow_name(overflow),
                        ". In an index or a size that is a mistake; a hash is safer as an unsigned."));
        }
    }
}

}  // namespace sim::detail

void sim::on_mistake(void (*listener)(const Mistake&)) {
    const auto lock = detail::lock_simulator();
    detail::the_device().refuse_if_fast("reports of mistakes");
    detail::the_device().reporter.add_listener(listener);
}
