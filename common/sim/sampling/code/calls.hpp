// What the simulator's entry points do, as far as it matters to a count.
#pragma once

#include "sampling/code/function.hpp"

namespace sim::sampling {

// Whether a call's operands are addresses that it reads or writes.
bool moves_memory(const Statement& call);

// Whether threads wait for each other in a call, which so ends a step of their warp.
bool meets(const Statement& call);

// Which operand leads to the registers that it fills. Beyond the last if there is none.
std::size_t filled_operand(const Statement& call);

Op::Kind kind_of_call(const Statement& call);

}  // namespace sim::sampling
