// Step 5: clusters with multicast. The idea is in shared_ring.cuh: a tile is made and sent as in step 4.
#pragma once

#include "kernel.cuh"

struct Multicast {
    __device__ static void start(const Problem& /*problem*/) {}

    __device__ static Job job(Tiles tiles, int number) { return {tiles.at(number)}; }

    // `corner` is where the warp's own 16 rows begin.
    __device__ static void make(Warp& warp, Corner corner) {
        Sums sums = {};
        warp.multiply(sums, warp.problem.slices);
        finish_products(sums);
        send_sums(sums, warp.outbox(), warp.problem.c, corner);
    }

    __device__ static void finish(Warp& /*warp*/) {}
};
