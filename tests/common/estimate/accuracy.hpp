// Recorded work, estimated for a card and set beside the times that were measured on it.
#pragma once

#include <string>
#include <vector>

#include "workload/workload.hpp"

namespace steps::evidence {

inline constexpr const char* home = "tests/common/estimate";

// The sets of kernels. The last two are folders of programs that use timed.hpp.
inline constexpr const char* ladders = "ladders";
inline constexpr const char* held_out = "held_out";  // written after the model was fixed
inline constexpr const char* development = "kernels";

struct Point {
    std::string set;
    std::string job;  // versions of one job give the same result
    std::string name;
    double measured_ms = 0;
    double estimated_ms = 0;
    std::string limit;

    [[nodiscard]] double ratio() const { return estimated_ms / measured_ms; }
};
using Points = std::vector<Point>;

struct Comparison {
    Points points;
    Strings not_measured;
    Strings not_recorded;  // each after its set and a space
};

// The ladders' times are in docs/plots/CARD.json and CARD-*.json, and those of a folder's programs in its
// *.CARD.tsv.
Comparison compare(const fs::path& root, const std::string& card, Workload Recording::* kind);

Points of_sets(const Points& points, const Strings& sets);

struct Accuracy {
    std::size_t kernels = 0;
    double median_error = 0;  // as a share of the measured time
    double within_two = 0;    // the share of the kernels that are within a factor of 2
    std::size_t pairs = 0;    // of versions of one job, whose times differ by a factor of 1.5 or more
    Strings misjudged_pairs;

    [[nodiscard]] double pairs_right() const;
    [[nodiscard]] bool meets_targets() const {
        return kernels > 0 && median_error <= 0.2 && within_two >= 0.9 && pairs_right() >= 0.95;
    }
};

Accuracy accuracy_of(const Points& points);

}  // namespace steps::evidence
