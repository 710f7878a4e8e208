// A card and launches with round figures, so that every expected value can be worked out by hand.
#pragma once

#include <cmath>

#include "estimate/model.hpp"

namespace steps::testing {

// A cycle is a nanosecond. All that is not set here is free, or as good as free.
inline estimate::CardModel round_card() {
    estimate::CardModel card;
    card.name = "Round card";
    card.sms = 10;
    card.threads_per_sm = 2048;
    card.gigahertz = 1;
    card.knee = std::sqrt(2.0);  // times combine like the sides of a right triangle
    card.launch_ns = 1500;
    card.l2_latency = 200;
    card.memory_latency = 500;  // so every launch starts 2000 ns late
    card.scattered_memory_latency = 500;
    card.read_rate = card.copy_rate = card.cold_read_rate = 100;
    card.half_read_rate = 50;
    card.scattered_read_rate = 20;
    card.l2_read_rate = card.l2_write_rate = card.l2_partial_write_rate = 1e12;
    card.l2_scattered_read_rate = card.l2_scattered_write_rate = 1e12;
    return card;
}

// Blocks of 256 threads, of which the round card holds 80.
inline sim::LaunchWork launch_of(unsigned blocks, const sim::Work& work = {}) {
    sim::LaunchWork launch;
    launch.name = "kernel";
    launch.launched_at = {"made_up.cu", 20};
    launch.grid.x = blocks;
    launch.block.x = 256;
    launch.resident_blocks = 8;
    launch.blocks_run = blocks;
    launch.total = work;
    launch.lines = {{{"made_up.cu", 7}, work}};
    return launch;
}

// Reads in whole lines, all of which come from memory.
inline sim::Work reading(double bytes) {
    sim::Work work;
    work.global_bytes = work.memory_read_bytes = bytes;
    work.global_sectors = work.l2_read_sectors = bytes / 32;
    work.global_requests = work.global_lines = work.global_passes = work.l2_read_lines = bytes / 128;
    return work;
}

// Each warp waits that many times for a load, one after the other.
inline sim::LaunchWork waiting(sim::LaunchWork launch, double waits) {
    launch.mean_block.far_waits = launch.longest_block.far_waits = waits;
    launch.lines[0].far_waits = waits * 8 * launch.grid.x;
    return launch;
}

}  // namespace steps::testing
