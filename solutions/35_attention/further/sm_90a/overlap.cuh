// A job in which the softmax of each tile runs while the tensor cores add the values of the tile before.
#pragma once

#include <cstdint>

#include "pipeline.cuh"

enum class Rescaling : std::uint8_t { always, lazy };

template <typename Queries, Rescaling When>
__device__ __forceinline__ void compute_overlapped(Pipeline& pipeline, const Problem& problem,
                                                   const Job& job) {
    Softmax softmax;
    Strip<tile_rows> scores = {};
    Strip<head_size> sums = {};
    Factors<tile_rows> weights;  // always one tile behind the scores
    unsigned turn = job.first_turn;
    {
        const Queries queries(pipeline, job);
        queries.start(scores, pipeline.keys.await(turn));
        finish<0>(scores);
        pipeline.keys.release(turn);
        hide_last_keys(scores, problem, job);
        softmax.raise(Softmax::peaks(scores));
        softmax.weigh(scores);
        round_to_factors(weights, scores);

        while (++turn != job.first_turn + job.key_tiles) {
            queries.start(scores, pipeline.keys.await(turn));
            start_sums(sums, weights, pipeline.values.await(turn - 1));
            finish<1>(scores);
            pipeline.keys.release(turn);

            const PerRow peaks = Softmax::peaks(scores);
            const bool raises =
                When == Rescaling::always || __any_sync(0xFFFFFFFF, softmax.outgrown_by(peaks));
            const PerRow shrink = raises ? softmax.raise(peaks) : PerRow{1, 1};
            softmax.weigh(scores);
            pin_strip(scores);

            finish<0>(sums);  // until here the sums and the weights belong to the tensor cores
            pipeline.values.release(turn - 1);
            if (raises) {
                scale_rows(sums, shrink);
            }
            round_to_factors(weights, scores);
        }
    }  // the next job's queries may come
    start_sums(sums, weights, pipeline.values.await(turn - 1));
    finish<0>(sums);
    pipeline.values.release(turn - 1);
    scale_rows(sums, softmax.shares());
    send_strip(sums, pipeline, problem, job);
}
