#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include <check/budget.hpp>
#include <check/catch.hpp>
#include <check/launches.hpp>
#include <check/recorded.hpp>
#include <check/stage.hpp>
#include <check/teamwork.hpp>
#include <sim/record.hpp>
#include <sim/reverse.hpp>

#include "sorting.hpp"

namespace {

constexpr int passes = 32 / digit_bits;

const std::string device_hint = "a table of counts is an array like any other. What scans one on the GPU?";

// The launch that moves the keys. A scan of the table has shuffles and writes too, which must not count.
sim::Operation mover(const std::string& situation, const sim::Record& call, int n) {
    check::require_stays_on_device(situation, call, device_hint);
    const std::vector<sim::Operation> launches = call.launches();
    const auto most = std::max_element(launches.begin(), launches.end(), [](const auto& a, const auto& b) {
        return a.counts.global_stores.bytes < b.counts.global_stores.bytes;
    });
    check::require(most != launches.end() && most->counts.global_stores.bytes >= n * sizeof(unsigned),
                   situation + ", the values are right, but no launch writes all the keys.",
                   check::wrong_way);
    return *most;
}

void require_votes_between(const Keys& keys, const sim::Operation& launch, double least, double most,
                           const std::string& rule, const std::string& hint) {
    const double votes = static_cast<double>(launch.warp_exchanges) / (keys.n() / 32.0);
    check::require(votes >= least && votes <= most,
                   keys.situation() + ", the values are right, but " + launch.name + " makes " +
                       check::number(std::round(100 * votes) / 100) +
                       " votes or shuffles for every 32 keys. " + rule + "\n  hint: " + hint,
                   check::wrong_way);
}

}  // namespace

void require_votes() {
    const Keys keys = random_keys(one_tile);
    sim::Record call;
    require_stable_pass(keys, 16, check::recorded(sort_by_digit, call));
    require_votes_between(keys, mover(keys.situation(), call, keys.n()), 1, INFINITY,
                          "Each row needs a vote.",
                          "atomics may serve the lanes of a warp in any order, and taking turns is slow. How "
                          "can a lane learn which others have its digit?");
}

// The simulator's usual order is that of the keys, which makes a place from an atomicAdd look stable.
void require_stable_in_any_order(const Keys& keys, int shift, const std::string& hint) {
    const auto in_reverse = [](auto... arguments) {
        sim::run_in_reverse(true);
        sort_by_digit(arguments...);
        sim::run_in_reverse(false);
    };
    require_stable_pass(
        keys, shift, in_reverse,
        "\nThis time the last block, warp and lane ran first, as they may on a GPU." + hint_line(hint));
}

TEST_CASE("the sort spreads over the GPU, and moves its keys in runs") {
    check::stage(5, stages, "the cost");
    const Keys keys = random_keys(8 * one_tile - 5);
    const int n = keys.n();
    const std::string situation = keys.situation();
    sim::Record call;
    require_sorts(keys, check::recorded(radix_sort, call));
    const sim::Operation moving = mover(situation, call, n);
    const std::vector<sim::Operation> launches = call.launches();
    check::require_shared_work(situation, launches, n * sizeof(unsigned));

    require_votes_between(keys, moving, 0, 16, "The budget is 16.",
                          "one vote can tell a lane about all 32 lanes.");
    check::require_within(situation, launches,
                          {"global atomics a key in each pass",
                           [](const sim::Counts& counts) { return counts.global_atomics.lanes; },
                           1.0 * passes * n, 0.5, "where did a block of lesson 20 keep its bins?"});
    check::require_within(
        situation, {moving},
        {"sectors for every 32 keys written",
         [](const sim::Counts& counts) { return counts.global_stores.sectors; }, n / 32.0, 16,
         "which keys of a tile are neighbours in out? Let neighbouring threads write them."});
    // Ours has 3.3. This leaves room for smaller tiles, and for reading a key or its start once more.
    check::require_within(
        situation, launches,
        {"ints read or written a key in each pass",
         [](const sim::Counts& counts) { return check::global_bytes(counts) / sizeof(int); },
         1.0 * passes * n, 6,
         "four passes are enough, and each needs to read a key only to count it and to move it."});
}
