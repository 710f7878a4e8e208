// Two faster forms of the lesson's search(). They give the same levels, and do not wait for their kernels.
#pragma once

#include <cstddef>

#include "search.hpp"

// All levels in one kernel, with a barrier for the whole grid between them.
std::size_t one_launch_scratch_ints(Graph graph);
void search_in_one_launch(Graph graph, int source, unsigned* levels, int* scratch);

// The same, with long rows cut into pieces that many warps share. scratch must be aligned to 8 bytes.
std::size_t pieces_scratch_ints(Graph graph);
void search_in_pieces(Graph graph, int source, unsigned* levels, int* scratch);
