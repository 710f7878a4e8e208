// A kernel for each kind of stage.
//
// A Link joins a stage to the one before it, and the four steps differ in little else. It has
//
//   loads         the chunks of each strand that a thread fetches at a time
//   wait()        which every thread calls once, after it has started the loads that need not wait
//   read(place)   which then gives a chunk of the input
#pragma once

#include <array>

#include "attention.cuh"
#include "plan.hpp"
#include "product.cuh"

template <Kind kind, typename Link>
static __global__ __launch_bounds__(threads, 1) void stage_kernel(Stage stage, Common common) {
    Link link;
    if constexpr (kind == Kind::attention) {
        attention(stage, common, *common.position, link);
    } else {
        product<kind>(stage, common, *common.position, link);
    }
}

template <typename Link>
auto kernel_for(Kind kind) {
    const std::array kernels{stage_kernel<Kind::qkv, Link>, stage_kernel<Kind::attention, Link>,
                             stage_kernel<Kind::add, Link>, stage_kernel<Kind::swiglu, Link>,
                             stage_kernel<Kind::logits, Link>};
    return kernels[static_cast<int>(kind)];
}
