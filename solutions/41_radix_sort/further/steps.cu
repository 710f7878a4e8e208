#include "steps.hpp"

#include "large_tiles.cuh"

void sort_one_sweep(int n, const unsigned* in, unsigned* out, unsigned* spare, int* scratch) {
    sweep::sort<sweep::OneSweep>(n, in, out, spare, scratch);
}

void sort_ballots(int n, const unsigned* in, unsigned* out, unsigned* spare, int* scratch) {
    sweep::sort<sweep::Ballots>(n, in, out, spare, scratch);
}

void sort_large_tiles(int n, const unsigned* in, unsigned* out, unsigned* spare, int* scratch) {
    sweep::sort<sweep::LargeTiles>(n, in, out, spare, scratch);
}
