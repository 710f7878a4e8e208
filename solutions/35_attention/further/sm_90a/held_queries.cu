// Step 7: the queries stay in registers, so that wgmma reads only keys and values from shared memory.
#include "overlap.cuh"
#include "pairs.cuh"
#include "roles.cuh"
#include "steps.hpp"

namespace {

class HeldQueries {
public:
    __device__ __forceinline__ HeldQueries(Pipeline& pipeline, const Job& job) {
        const BoxedTile& tile = pipeline.queries.await(job.round);
        const int lane = threadIdx.x % 32;
        const int row = threadIdx.x / 32 * 16 + lane % 16;
#pragma unroll
        for (int d = 0; d < head_size; d += 16) {
            const int column = swizzled(row, d % box_columns + lane / 16 * 8);
            kit::ldmatrix(factors_[d / 16], &tile.boxes[d / box_columns][row][column]);
        }
        // The fence orders reads too. Without it, the TMA can overwrite what an ldmatrix has yet to fetch.
        show_writes_to_engines();
        __syncwarp();  // all lanes have read, so the next job's queries may come already
        pipeline.queries.release(job.round);
    }

    __device__ __forceinline__ void start(Strip<tile_rows>& scores, const BoxedTile& keys) const {
        const std::uint64_t first = describe(&keys);
        begin_products();
#pragma unroll
        for (int d = 0; d < head_size; d += 16) {
            wgmma_from_registers<Lies::transposed>(scores, factors_[d / 16], first + step_to(0, d), d > 0);
        }
        commit_products();
    }

private:
    Factors<head_size> factors_;
};

}  // namespace

void attention_held_queries(const AttentionShape& shape, Mask mask, const __half* q, const __half* k,
                            const __half* v, __half* out, cudaStream_t stream) {
    launch_roles<PersistentPairs, compute_overlapped<HeldQueries, Rescaling::lazy>>(shape, mask, q, k, v, out,
                                                                                    stream);
}
