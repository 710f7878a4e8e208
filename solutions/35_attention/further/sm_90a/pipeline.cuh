// How tiles reach the two warpgroups that compute, and how their results leave.
#pragma once

#include "products.cuh"

constexpr int computing_warps = tile_rows / 16;

struct Problem {
    CUtensorMap q;
    CUtensorMap k;
    CUtensorMap v;
    CUtensorMap out;
    int length;
    int head_tiles;  // of queries in one head, and as many of keys
    int all_tiles;   // of queries in all heads
    Mask mask;
};

// One tile of queries. It takes its keys from last to first, so only its first tile can have hidden ones.
struct Job {
    int head;  // counted through the whole batch
    int first_query;
    int key_tiles;
    unsigned round;       // how many jobs the block has done: the turn of these queries in their ring
    unsigned first_turn;  // how many tiles of keys those took
};

// Tiles on their way from the thread that loads to the warps that compute. Both sides count the turns.
template <int Stages>
class TileRing {
public:
    __device__ void init() {
        for (int stage = 0; stage < Stages; ++stage) {
            full_[stage].init(1);
            empty_[stage].init(computing_warps);
        }
    }

    // Asks for a tile, as soon as there is room.
    __device__ void load(unsigned turn, const CUtensorMap& map, int head, int first_row) {
        const unsigned stage = turn % Stages;
        empty_[stage].wait(static_cast<int>(turn / Stages) - 1);
        full_[stage].arrive_and_expect(sizeof(BoxedTile));
        for (int box = 0; box < boxes_across; ++box) {
            load_box(tiles_[stage].boxes[box], map, {first_row, box * box_columns, head}, full_[stage]);
        }
    }

    __device__ const BoxedTile& await(unsigned turn) {
        full_[turn % Stages].wait(static_cast<int>(turn / Stages));
        return tiles_[turn % Stages];
    }

    // Each warp calls this, once it has finished with the tile.
    __device__ void release(unsigned turn) {
        if (threadIdx.x % 32 == 0) {
            empty_[turn % Stages].arrive();
        }
    }

private:
    BoxedTile tiles_[Stages];
    Barrier full_[Stages];
    Barrier empty_[Stages];
};

// A block's shared memory. Keys are done with sooner than their values, so each kind has its own ring.
struct Pipeline {
    TileRing<1> queries;
    TileRing<2> keys;
    TileRing<2> values;
    alignas(1024) __half outboxes[computing_warps][boxes_across][16][box_columns];
};

// threadIdx.x / 32. After a shuffle the compiler knows that all lanes have the same number, and works out
// wgmma's descriptions once for the warp.
__device__ inline int warp_number() {
    return __shfl_sync(0xFFFFFFFF, static_cast<int>(threadIdx.x) / 32, 0);
}

__device__ inline void load_job(Pipeline& pipeline, const Problem& problem, const Job& job) {
    pipeline.queries.load(job.round, problem.q, job.head, job.first_query);
    unsigned turn = job.first_turn;
    for (int n = job.key_tiles - 1; n >= 0; --n, ++turn) {
        pipeline.keys.load(turn, problem.k, job.head, n * tile_rows);
        pipeline.values.load(turn, problem.v, job.head, n * tile_rows);
    }
}

// A job's queries, which wgmma reads from shared memory for as long as this object lives.
class SharedQueries {
public:
    __device__ SharedQueries(Pipeline& pipeline, const Job& job)
        : ring_(pipeline.queries),
          turn_(job.round),
          first_(describe(ring_.await(turn_).boxes[0][warp_number() / 4 * group_rows])) {}
    SharedQueries(const SharedQueries&) = delete;
    SharedQueries& operator=(const SharedQueries&) = delete;
    __device__ ~SharedQueries() { ring_.release(turn_); }

    __device__ __forceinline__ void start(Strip<tile_rows>& scores, const BoxedTile& keys) const {
        start_scores(scores, first_, keys);
    }

private:
    TileRing<1>& ring_;
    unsigned turn_;
    std::uint64_t first_;
};

// For the scores of a job's first turn.
__device__ __forceinline__ void hide_last_keys(Strip<tile_rows>& scores, const Problem& problem,
                                               const Job& job) {
    if (problem.mask == Mask::causal || problem.length % tile_rows != 0) {
        hide_keys(scores, job.first_query + threadIdx.x / 32 * 16, (job.key_tiles - 1) * tile_rows,
                  problem.length, problem.mask);
    }
}

// A warp hands its strip of the result to the TMA, which drops the rows beyond the length.
__device__ __forceinline__ void send_strip(const Strip<head_size>& strip, Pipeline& pipeline,
                                           const Problem& problem, const Job& job) {
    const int warp = threadIdx.x / 32;
    const int lane = threadIdx.x % 32;
    auto& outbox = pipeline.outboxes[warp];
    if (lane == 0) {
        wait_for_stores<0>();
    }
    __syncwarp();  // the engine has finished with the last job's result
#pragma unroll
    for (int j = 0; j < head_size / 8; ++j) {
        auto& box = outbox[8 * j / box_columns];
        const int row = lane / 4;
        const int column = swizzled(row, 8 * j % box_columns + lane % 4 * 2);
        *reinterpret_cast<unsigned*>(&box[row][column]) = kit::pack(strip[j][0], strip[j][1]);
        *reinterpret_cast<unsigned*>(&box[row + 8][column]) = kit::pack(strip[j][2], strip[j][3]);
    }
    show_writes_to_engines();
    __syncwarp();  // the boxes are whole
    if (lane == 0) {
        for (int box = 0; box < boxes_across; ++box) {
            store_box(problem.out, {job.first_query + 16 * warp, box * box_columns, job.head}, outbox[box]);
        }
    }
}
