// How long a launch would take on a card, from its counts alone. docs/estimate.md explains the model.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <sim/work.hpp>

#include "estimate/card.hpp"

namespace steps::estimate {

enum class Limit : std::uint8_t { memory, l2, l1, arithmetic, tensor_cores, atomics, latency, launch };

inline constexpr std::array all_limits{Limit::memory,       Limit::l2,      Limit::l1,      Limit::arithmetic,
                                       Limit::tensor_cores, Limit::atomics, Limit::latency, Limit::launch};

// For each limit, the time that it would take if all else were free.
class Times {
public:
    double& operator[](Limit limit) { return times_.at(static_cast<std::size_t>(limit)); }
    double operator[](Limit limit) const { return times_.at(static_cast<std::size_t>(limit)); }

    [[nodiscard]] Limit largest() const;

private:
    std::array<double, all_limits.size()> times_{};
};

struct LineCost {
    sim::SourceLine where;
    double share = 0;  // of what the launch asks of its limit, or of the next if the launch itself is that
};

struct Estimate {
    double ms = 0;  // of one launch on an idle card with a cold cache
    Limit limit = Limit::launch;
    Times alone_ms;
    double occupancy = 0;         // the share of the card's places for warps that the first wave fills
    double waves = 0;             // how many times the grid would fill the card
    std::vector<LineCost> lines;  // the costliest first
};

// Throws Error if the card cannot run the launch at all.
Estimate estimate_launch(const sim::LaunchWork& launch, const CardModel& card);

}  // namespace steps::estimate
