// Step 2: a stage begins, and fetches weights, while the last blocks of the one before it still run.
#include "stage_kernels.cuh"
#include "steps.hpp"

namespace {

struct Dependency {
    // Twice the usual, which makes 128 KB for a block. A multiprocessor that is done early then has enough to
    // fetch until the last one is done.
    static constexpr int loads = 8;

    __device__ void wait() {
#if __CUDA_ARCH__ >= 900
        cudaGridDependencySynchronize();            // until the kernel before has ended
        cudaTriggerProgrammaticLaunchCompletion();  // the next may begin, once all our blocks have said so
#endif
    }
    __device__ uint4 read(const uint4* place) { return load_published(place); }
};

}  // namespace

bool has_dependent_launches() {
    cudaFuncAttributes compiled{};
    CUDA_CHECK(cudaFuncGetAttributes(&compiled, kernel_for<Dependency>(Kind::qkv)));
    return compiled.ptxVersion >= 90;
}

void launch_dependent(const Plan& plan, std::optional<Sampling> sampling, cudaStream_t stream) {
    if (!has_dependent_launches()) {
        launch_fused(plan, sampling, stream);
        return;
    }
    plan.launch(sampling, stream, [&](int count) {
        cudaLaunchAttribute early{};
        early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
        early.val.programmaticStreamSerializationAllowed = 1;
        cudaLaunchConfig_t config{dim3(plan.blocks()), dim3(threads), 0, stream, &early, 0};
        for (int i = 0; i < count; ++i) {
            // Ahead of its wait, a stage may read what is two kernels old. The first reads RoPE's angles,
            // which are newer, so it must not begin early.
            config.numAttrs = i == 0 ? 0 : 1;
            const Stage& stage = plan.stages()[i];
            CUDA_CHECK(cudaLaunchKernelEx(&config, kernel_for<Dependency>(stage.kind), stage, plan.common()));
        }
    });
}
