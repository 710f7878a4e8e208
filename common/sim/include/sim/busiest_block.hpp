// How evenly a launch shared its work, for tests that judge how a result was reached.
#pragma once

#include <cstdint>

#include <sim/record.hpp>

namespace sim {

// The most requests to global memory (loads, stores and atomics) that any one block of a launch made.
std::uint64_t most_requests_by_block(const Operation& launch);

}  // namespace sim
