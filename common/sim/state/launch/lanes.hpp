#pragma once

#include <cstdint>

namespace sim::detail {

// A set of a warp's lanes, one bit each.
using Lanes = std::uint32_t;

constexpr Lanes lane_bit(unsigned lane) {
    return Lanes{1} << lane;
}

inline unsigned last_lane(Lanes lanes) {
    return 31 - static_cast<unsigned>(__builtin_clz(lanes));
}

inline unsigned first_lane(Lanes lanes) {
    return static_cast<unsigned>(__builtin_ctz(lanes));
}

inline unsigned count_lanes(Lanes lanes) {
    return static_cast<unsigned>(__builtin_popcount(lanes));
}

template <typename Visit>
void each_lane(Lanes lanes, Visit visit) {
    for (; lanes != 0; lanes &= lanes - 1) {
        visit(first_lane(lanes));
    }
}

}  // namespace sim::detail
