#include "sampling/code/calls.hpp"

namespace sim::sampling {

bool moves_memory(const Statement& call) {
    return is_among(call.name, {"begin_atomic", "async_copy", "load_fragment", "store_fragment",
                                "load_matrices", "store_matrices"});
}

bool meets(const Statement& call) {
    return is_among(call.name,
                    {"block_barrier", "warp_barrier", "warp_shuffle", "warp_ballot", "warp_gather",
                     "meet_in_tile", "wait_for_other_blocks", "load_fragment", "store_fragment",
                     "multiply_fragments", "multiply_matrices", "load_matrices", "store_matrices"});
}

std::size_t filled_operand(const Statement& call) {
    if (is_among(call.name, {"warp_shuffle", "warp_gather", "meet_in_tile"})) {
        return 2;
    }
    if (is_among(call.name, {"load_fragment", "multiply_fragments", "load_matrices"})) {
        return 0;
    }
    return call.name == "multiply_matrices" ? 4 : call.operands.size();
}

Op::Kind kind_of_call(const Statement& call) {
    if (call.name == "async_copy") {
        return Op::Kind::copy;
    }
    if (is_among(call.name, {"async_commit", "async_wait"})) {
        return call.name == "async_wait" ? Op::Kind::wait : Op::Kind::commit;
    }
    if (call.name == "block_barrier") {
        return Op::Kind::barrier;
    }
    if (moves_memory(call)) {
        return call.name == "begin_atomic" ? Op::Kind::atomic : Op::Kind::access;
    }
    return meets(call) && call.name != "warp_barrier" ? Op::Kind::exchange : Op::Kind::plain;
}

}  // namespace sim::sampling
