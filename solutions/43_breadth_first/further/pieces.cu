// Step 2: the frontier holds pieces of rows, so that no tile is left alone with a hub.

#include <cooperative_groups.h>
#include <cooperative_groups/scan.h>

#include "steps.hpp"
#include "whole_grid.cuh"

namespace cg = cooperative_groups;
using namespace whole_grid;

namespace {

constexpr unsigned longest_piece = 256;

// The edges from `begin` up to `end`.
struct alignas(8) Piece {
    unsigned begin;
    unsigned end;
};

// Lanes now need different numbers of slots. A scan gives each its first, and the last lane the total.
__device__ void append_row(Piece* frontier, unsigned* size, Graph graph, int vertex) {
    const unsigned begin = graph.starts[vertex];
    const unsigned end = graph.starts[vertex + 1];
    const unsigned pieces = (end - begin + longest_piece - 1) / longest_piece;

    const cg::coalesced_group winners = cg::coalesced_threads();
    const unsigned last = winners.size() - 1;
    const unsigned before = cg::exclusive_scan(winners, pieces);
    unsigned first = 0;
    if (winners.thread_rank() == last) {
        first = atomicAdd(size, before + pieces);
    }
    Piece* slot = frontier + winners.shfl(first, last) + before;
    for (unsigned e = begin; e < end; e += longest_piece) {
        *slot++ = {e, min(e + longest_piece, end)};
    }
}

__global__ void __launch_bounds__(threads)
    all_levels_in_pieces(Graph graph, int source, unsigned* levels, Sizes* sizes, Piece* frontier) {
    const cg::grid_group grid = cg::this_grid();
    const auto tile = cg::tiled_partition<tile_size>(cg::this_thread_block());
    const unsigned own_tile = tile.meta_group_rank() * gridDim.x + blockIdx.x;
    const unsigned tiles = tile.meta_group_size() * gridDim.x;
    if (grid.thread_rank() == 0) {
        levels[source] = 0;
        *sizes = {};
        append_row(frontier, &sizes->of(0), graph, source);
    }
    for (unsigned level = 0;; ++level) {
        grid.sync();  // this level's frontier is whole
        const unsigned count = sizes->of(level);
        if (count == 0) {
            return;
        }
        if (grid.thread_rank() == 0) {
            sizes->of(level + 2) = 0;
        }
        for (unsigned i = own_tile; i < count; i += tiles) {
            const Piece piece = frontier[i];
            for (unsigned e = piece.begin + tile.thread_rank(); e < piece.end; e += tile_size) {
                const int other = graph.neighbours[e];
                if (claim(&levels[other], level + 1)) {
                    append_row(frontier + count, &sizes->of(level + 1), graph, other);
                }
            }
        }
        frontier += count;
    }
}

constexpr std::size_t ints_before_queue = 4;  // the sizes, and one more to align the pieces

}  // namespace

std::size_t pieces_scratch_ints(Graph graph) {
    // Only the last piece of a row is short.
    const std::size_t most_pieces = static_cast<std::size_t>(graph.vertices) + graph.edges / longest_piece;
    return ints_before_queue + most_pieces * sizeof(Piece) / sizeof(int);
}

void search_in_pieces(Graph graph, int source, unsigned* levels, int* scratch) {
    CUDA_CHECK(cudaMemsetAsync(levels, 0xFF, graph.vertices * sizeof(unsigned)));
    launch(all_levels_in_pieces, graph, source, levels, reinterpret_cast<Sizes*>(scratch),
           reinterpret_cast<Piece*>(scratch + ints_before_queue));
}
