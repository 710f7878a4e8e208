// What one statement costs on a card, taken by itself.
#pragma once

#include <sim/work.hpp>

#include "sampling/code/listing.hpp"

namespace sim::sampling {

struct Price {
    double Work::* count = nullptr;  // null if it is free
    float amount = 0;
    float steps = 0;  // that it adds to a chain
    float flops = 0;  // for each lane
};

// Where a statement comes from. What the simulator's headers compute to play a shuffle, an atomic or a half
// is not the program's work, and an intrinsic is one instruction however it is written.
enum class Origin : std::uint8_t { program, machinery, intrinsic };

Origin origin_of(const Statement& statement);

// Of arithmetic. Accesses are counted as they are made.
Price price_of(const Statement& statement, const std::vector<Type>& types);

}  // namespace sim::sampling
