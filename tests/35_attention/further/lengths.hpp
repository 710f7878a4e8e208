// What every further step must get right.
#pragma once

#include <kit/device.hpp>
#include <kit/stream.hpp>

#include "values.hpp"

inline void require_step_right(Attention step) {
    const kit::Stream stream;
    for (const Mask mask : {Mask::none, Mask::causal}) {
        require_right(step, {1, 2, 3, 128}, mask, "", stream.get());
        // Two blocks, with inner tiles and an edge. The scores outgrow any headroom.
        require_right_with_far_scores(step, {1, 1, 140, 128}, mask);
        if (kit::simulated()) {
            continue;
        }
        for (const int length : {1, 64, 127, 128, 129, 256}) {
            require_right(step, {1, 1, length, 128}, mask);
        }
        require_right_with_far_scores(step, {1, 1, 390, 128}, mask);  // twice round the buffers
    }
    // These go to the lesson's kernel, which has its own check.
    require_right(step, {1, 1, 5, 24}, Mask::causal);
    require_right(step, {1, 1, 0, 128}, Mask::none);
    require_right(step, {0, 1, 8, 128}, Mask::none);
}
