// Each is the lesson's radix_sort() with one more idea than the last.
#pragma once

void sort_one_sweep(int n, const unsigned* in, unsigned* out, unsigned* spare, int* scratch);
void sort_ballots(int n, const unsigned* in, unsigned* out, unsigned* spare, int* scratch);
void sort_large_tiles(int n, const unsigned* in, unsigned* out, unsigned* spare, int* scratch);
