// The ring of ring.cuh, for two blocks whose tiles lie one above the other. They need the same slices of b,
// so each loads half of them for both. A stage is then empty only when both blocks have multiplied it.
#pragma once

#include <cstdint>

#include "../ring.cuh"
#include "cluster.cuh"

constexpr int multiplying_warps = multiplying_threads / 32;
constexpr int own_b_boxes = b_boxes / cluster_blocks;

// The shuffle tells the compiler that all lanes agree, so what follows from this is worked out once a warp.
__device__ inline int warp_number() {
    return __shfl_sync(0xffffffff, static_cast<int>(threadIdx.x) / 32, 0);
}

// A tile, and the end of k from which its slices are taken.
struct Job {
    Corner tile;
    bool backwards = false;
};

class SharedRing {
public:
    static constexpr int stages = 4;

    // The whole cluster calls this.
    __device__ void init() {
        const unsigned stage = threadIdx.x - multiplying_threads;
        if (!multiplies() && stage < stages) {
            full_[stage].init(1);
            empty_[stage].init(cluster_blocks * multiplying_warps);
            show_barriers_to_cluster();
        }
        meet_cluster();  // the barriers of both blocks are ready
    }

    __device__ void produce(const Inputs& inputs, Job job, int count, unsigned& turn) {
#pragma unroll 1
        for (int i = 0; i < count; ++i, ++turn) {
            const unsigned stage = turn % stages;
            const int depth = (job.backwards ? count - 1 - i : i) * slice_depth;
            Slice& slice = slices_[stage];
            empty_[stage].wait(static_cast<int>(turn / stages) - 1);
            full_[stage].arrive_and_expect(sizeof(Slice));  // the other block's boxes count too
            load_box(slice.a, inputs.a, {job.tile.row, depth}, full_[stage]);
            for (int own = 0; own < own_b_boxes; ++own) {
                const int box = rank_in_cluster() * own_b_boxes + own;
                multicast_box(slice.b[box], inputs.b, {depth, job.tile.column + box * box_columns},
                              full_[stage]);
            }
        }
    }

    // Adds the products of the next `count` slices, at least one, to the sums of warpgroup `group`. Those of
    // the last slice are still running when this returns, so a tile can be made in several calls.
    __device__ void consume(Sums& sums, int group, int count, unsigned& turn) {
        const std::uint64_t a = describe(slices_[0].a[group * group_rows]);
        const std::uint64_t b = describe(slices_[0].b, sizeof(slices_[0].b[0]));
        const unsigned end = turn + count;
#pragma unroll 1
        do {
            const unsigned stage = turn % stages;
            full_[stage].wait(static_cast<int>(turn / stages));
            begin_products();
#pragma unroll
            for (int depth = 0; depth < slice_depth; depth += 16) {
                wgmma(sums, moved(a, stage, depth), moved(b, stage, depth * box_columns));
            }
            commit_products();
            wait_for_products<1>();
            const unsigned lane = threadIdx.x % 32;
            if (turn != 0 && lane < cluster_blocks) {
                arrive_in_block(empty_[(turn - 1) % stages], lane);
            }
        } while (++turn != end);
    }

private:
    // What describe() would give for the same operand in another stage, and `elements` further on. Only the
    // address in its lower half changes, which counts in units of 16 bytes.
    __device__ static std::uint64_t moved(std::uint64_t operand, unsigned stage, unsigned elements) {
        const std::uint32_t lower = operand + stage * (sizeof(Slice) / 16) + elements * sizeof(__half) / 16;
        return operand >> 32 << 32 | lower;
    }

    Slice slices_[stages];
    Barrier full_[stages];
    Barrier empty_[stages];
};
