// Step 3: one kernel, with a barrier for the whole grid between its stages.
#include <cooperative_groups.h>

#include <utility>

#include "one_kernel.cuh"
#include "steps.hpp"

namespace cg = cooperative_groups;

namespace {

// grid.sync() in two halves. A block arrives as a stage begins, and starts its loads before it waits.
struct GridBarrier {
    static constexpr int loads = 4;
    cg::grid_group::arrival_token arrival = cg::this_grid().barrier_arrive();

    // NOLINTNEXTLINE(performance-move-const-arg): barrier_wait takes an rvalue
    __device__ void wait() { cg::this_grid().barrier_wait(std::move(arrival)); }
    __device__ uint4 read(const uint4* place) { return load_published(place); }
};

}  // namespace

void launch_persistent(const Plan& plan, std::optional<Sampling> sampling, cudaStream_t stream) {
    plan.launch(sampling, stream, [&](int count) { launch_all_stages<GridBarrier>(plan, count, stream); });
}
