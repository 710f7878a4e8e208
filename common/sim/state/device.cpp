#include "state/device.hpp"

namespace sim::detail {

Device::Device() = default;

const Settings& Device::settings() {
    const std::lock_guard lock(mutex);
    if (!settings_) {
        settings_.emplace(reporter);
        if (!settings_->counters_file.empty() || settings_->line_table || !settings_->trace_file.empty()) {
            refuse_without_record("counts or a trace");
        }
        if (!settings_->trace_file.empty()) {
            refuse_if_fast("a trace");
        }
    }
    return *settings_;
}

// A launch holds the lock, and has asked once before any worker does.
ProgressLine& Device::progress_line() {
    if (!progress_line_) {
        progress_line_.emplace(settings().progress_after);
    }
    return *progress_line_;
}

void Device::go_fast(FastEngine engine) {
    fast_engine = engine;
    memory.keeps_shadows = false;
    memory.most_bytes_in_huge_pages = SIZE_MAX;
    operations.keeps_all = false;
}

void Device::refuse_if_fast(const char* wish) const {
    if (is_fast()) {
        reporter.give_up(std::string("it is asked for ") + wish + ", which " +
                         (operations.keeps_all ? "an estimating" : "a fast") + " run does not have");
    }
}

void Device::refuse_without_record(const char* wish) const {
    if (!operations.keeps_all) {
        refuse_if_fast(wish);
    }
}

}  // namespace sim::detail
