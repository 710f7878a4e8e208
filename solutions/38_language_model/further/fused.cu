// Step 1: five launches for a layer.
#include "stage_kernels.cuh"
#include "steps.hpp"

namespace {

// A kernel does not begin until the one before it has ended.
struct StreamOrder {
    static constexpr int loads = 4;

    __device__ void wait() {}
    __device__ uint4 read(const uint4* place) { return load_published(place); }
};

}  // namespace

void launch_fused(const Plan& plan, std::optional<Sampling> sampling, cudaStream_t stream) {
    plan.launch(sampling, stream, [&](int count) {
        for (int i = 0; i < count; ++i) {
            const Stage& stage = plan.stages()[i];
            kernel_for<StreamOrder>(stage.kind)<<<plan.blocks(), threads, 0, stream>>>(stage, plan.common());
        }
    });
}
