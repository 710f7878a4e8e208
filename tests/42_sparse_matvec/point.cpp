#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <check/budget.hpp>
#include <check/catch.hpp>
#include <check/launches.hpp>
#include <check/recorded.hpp>
#include <check/teamwork.hpp>
#include <sim/busiest_block.hpp>
#include <sim/record.hpp>

#include "products.hpp"

namespace {

using Launches = std::vector<sim::Operation>;

// All of x then lies in one sector, so the budget charges nothing for where the columns happen to point.
constexpr int cols = 8;

// A grid with one block for each of the simulator's four multiprocessors has 25%, and some room to spare.
constexpr std::uint64_t most_percent = 40;

std::uint64_t requests(const sim::Counts& counts) {
    return counts.global_loads.requests + counts.global_stores.requests + counts.global_atomics.requests;
}

std::uint64_t sectors_read(const sim::Counts& counts) {
    return counts.global_loads.sectors;
}

std::uint64_t atomics(const sim::Counts& counts) {
    return counts.global_atomics.lanes + counts.shared_atomics.lanes;
}

Launches launches_for(const Shape& shape) {
    sim::Record call;
    require_multiplies(shape, cols, check::recorded(sparse_matvec, call));
    check::require_stays_on_device(shape.situation(), call, "a kernel can search a.starts where it lies.");
    check::require(!call.launches().empty(), "no kernel was launched.", {"no kernel launched"});
    return call.launches();
}

// A launch lasts as long as its busiest block, and the launches run one after another.
void require_even_blocks(const Shape& shape, const Launches& launches, const std::string& hint) {
    std::uint64_t in_busiest = 0;
    const sim::Operation* worst = &launches.front();
    for (const sim::Operation& launch : launches) {
        in_busiest += sim::most_requests_by_block(launch);
        worst = sim::most_requests_by_block(launch) > sim::most_requests_by_block(*worst) ? &launch : worst;
    }
    const std::uint64_t percent = kit::ceil_div(100 * in_busiest, check::total(launches, requests));
    check::require(percent <= most_percent,
                   shape.situation() + ", the values are right, but one block makes " +
                       std::to_string(percent) + "% of the requests. The budget is " +
                       std::to_string(most_percent) + "%.\n" + check::place_of(sim::issued_at(*worst)) +
                       ": the other blocks of " + check::name_and_shape(*worst) +
                       " would end long before it.\n  hint: " + hint,
                   check::wrong_way_at(sim::issued_at(*worst)));
}

// A row is an item of work too, since even an empty one has a start to read and a result to write.
void require_cheap(const Shape& shape, const Launches& launches) {
    const double warps_of_items = (shape.entries() + shape.rows()) / 32.0;
    for (const check::Budget& budget : std::vector<check::Budget>{
             {"sectors read for every 32 items", sectors_read, warps_of_items, 30,
              "do neighbouring lanes read neighbouring entries? And how many rows does a search cover?"},
             {"requests for every 32 items", requests, warps_of_items, 20,
              "how many of a warp's lanes have an entry to work on? And how many steps find its row?"}}) {
        check::require_within(shape.situation(), launches, budget);
    }
}

}  // namespace

TEST_CASE("the work is shared evenly and read side by side, whatever the lengths of the rows") {
    const Shape long_row = one_long_row(40'000);
    const Launches on_long_row = launches_for(long_row);
    require_even_blocks(long_row, on_long_row, "what could be dealt out in equal shares, if not the rows?");
    require_cheap(long_row, on_long_row);
    check::require_within(long_row.situation(), on_long_row,
                          {"atomics for every 32 entries", atomics, long_row.entries() / 32.0, 10,
                           "lanes with the same row can add up their products first."});

    for (const Shape& shape : {random_rows(401, 0, 100), random_rows(6007, 0, 4)}) {
        require_cheap(shape, launches_for(shape));
    }

    const Shape gap = empty_run(120'000, 1601);
    require_even_blocks(gap, launches_for(gap), "does one block visit all these rows, one after another?");
}
