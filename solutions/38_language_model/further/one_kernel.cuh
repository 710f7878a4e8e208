// One kernel that runs all the stages. stage_kernels.cuh says what a Link is.
#pragma once

#include "attention.cuh"
#include "plan.hpp"
#include "product.cuh"

template <typename Link>
static __global__ __launch_bounds__(threads, 1) void all_stages(const Stage* list, int count, Common common) {
    // From device memory, each stage would have to wait to learn where its weights are.
    __shared__ Stage stages[5 * most_layers + 1];
    if (static_cast<int>(threadIdx.x) < count) {
        stages[threadIdx.x] = list[threadIdx.x];
    }
    const int position = *common.position;
    __syncthreads();
    for (int i = 0; i < count; ++i) {
        Link link;
        const Stage stage = stages[i];
        switch (stage.kind) {
            case Kind::qkv:
                product<Kind::qkv>(stage, common, position, link);
                break;
            case Kind::attention:
                attention(stage, common, position, link);
                break;
            case Kind::add:
                product<Kind::add>(stage, common, position, link);
                break;
            case Kind::swiglu:
                product<Kind::swiglu>(stage, common, position, link);
                break;
            case Kind::logits:
                product<Kind::logits>(stage, common, position, link);
                break;
        }
    }
}

// Blocks that wait for each other must all be on the card at once. A cooperative launch sees to that.
template <typename Link>
void launch_all_stages(const Plan& plan, int count, cudaStream_t stream) {
    cudaLaunchAttribute together{};
    together.id = cudaLaunchAttributeCooperative;
    together.val.cooperative = 1;
    const cudaLaunchConfig_t config{dim3(plan.blocks()), dim3(threads), 0, stream, &together, 1};
    CUDA_CHECK(cudaLaunchKernelEx(&config, all_stages<Link>, plan.stages_on_device(), count, plan.common()));
}
