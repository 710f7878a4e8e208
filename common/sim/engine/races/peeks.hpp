// Tells a harmless look at a place that atomics change from a race. A load may give an atomicCAS its first
// guess, or spare an atomic that would change nothing. It may not decide what the atomic writes.
// Nor does a load race with atomics that all leave the value as it was.
#pragma once

#include "state/launch/launch.hpp"

namespace sim::detail {

// A load and then an atomicCAS never lose here, where nothing comes between them. So one such load is shown
// an older value, as it might be on a card, to see whether its thread tries again.
void weigh_load_after_atomic(Thread& thread, const Race& race);

void weigh_atomic_after_load(Thread& thread, const Race& race);

// After an atomic that has changed the value.
void note_change(Thread& thread, const void* address, std::size_t size, SiteId site);

// Before an atomic. Returns the site that has just loaded from its address, if one has.
Site* begin_peek(Thread& thread, const void* address, std::size_t size, Update update);

// After that atomic, which has left `value` there.
void end_peek(Launch& launch, Site& load, Update update, std::uint64_t value);

void report_loads_beside_atomics(const Launch& launch);

}  // namespace sim::detail
