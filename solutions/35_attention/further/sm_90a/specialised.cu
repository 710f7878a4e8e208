// Step 3: wgmma, the TMA and specialised warps. A warpgroup still does one thing after another.
#include "roles.cuh"
#include "steps.hpp"

static __device__ __forceinline__ void compute_in_order(Pipeline& pipeline, const Problem& problem,
                                                        const Job& job) {
    const SharedQueries queries(pipeline, job);
    Softmax softmax;
    Strip<tile_rows> scores = {};
    Strip<head_size> sums = {};
    Factors<tile_rows> weights;
    unsigned turn = job.first_turn;
    do {
        queries.start(scores, pipeline.keys.await(turn));
        finish<0>(scores);
        pipeline.keys.release(turn);

        if (turn == job.first_turn) {
            hide_last_keys(scores, problem, job);
        }
        scale_rows(sums, softmax.raise(Softmax::peaks(scores)));
        softmax.weigh(scores);
        round_to_factors(weights, scores);

        start_sums(sums, weights, pipeline.values.await(turn));
        finish<0>(sums);
        pipeline.values.release(turn);
    } while (++turn != job.first_turn + job.key_tiles);
    scale_rows(sums, softmax.shares());
    send_strip(sums, pipeline, problem, job);
}

void attention_specialised(const AttentionShape& shape, Mask mask, const __half* q, const __half* k,
                           const __half* v, __half* out, cudaStream_t stream) {
    launch_roles<BlockPerTile, compute_in_order>(shape, mask, q, k, v, out, stream);
}
