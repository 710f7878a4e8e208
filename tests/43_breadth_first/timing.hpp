// Times a search of one of the benchmark's graphs, beside the shipped starter.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <bench/bench.hpp>

#include "search.hpp"

enum class Shape : std::uint8_t { grid, power_law, uniform };

using Search = void (*)(Graph graph, int source, unsigned* levels, int* scratch);
using Room = std::size_t (*)(Graph graph);

// `step` is empty, or such as ", one launch".
void measure_search(bench::Suite& suite, Shape shape, const std::string& step, Search call, Room room);
