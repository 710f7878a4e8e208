#pragma once

#include "sampling/sample.hpp"

namespace sim::sampling {

// Tells the meter of an access, if a block is being counted.
SIM_INLINE void note_access(const void* address, const Issue& issue) {
    const detail::Thread* thread = detail::current_thread;
    if (thread != nullptr && running_sample->is_counting && thread->unwatched == 0) {
        running_sample->meter().requests().add(thread->lane(), address, issue);
    }
}

}  // namespace sim::sampling
