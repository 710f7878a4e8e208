#include <climits>

#include <check/catch.hpp>
#include <check/sizes.hpp>
#include <check/stage.hpp>

#include "questions.hpp"

// The stations' numbers are far apart, so that no table can have a row for each. None is negative: the host
// backend of Thrust 3.0, which comes with CUDA 13.0, sorts negative ints after the others.
static Readings awkward_readings(int n, int station_count) {
    Readings readings = random_readings(n, station_count, check::seed() + n);
    const std::vector<int> numbers = kit::random_ints(station_count, check::seed(), 0, INT_MAX);
    for (int& station : readings.stations) {
        station = numbers[station];
    }
    if (n > 7) {
        readings.degrees[7] = 0;  // which is no frost
    }
    return readings;
}

static void require_values(Question* ask, const std::string& clue) {
    for (const int n : check::awkward_sizes()) {
        ask(awkward_readings(n, 37), clue, call_plainly);
    }
    ask(awkward_readings(100'003, 1), clue, call_plainly);
    ask(awkward_readings(300, 5000), clue, call_plainly);
}

TEST_CASE("algorithms answer the three questions, in few passes") {
    check::stage(1, 3, "the squared error");
    require_values(ask_squared_error,
                   "\nA reduction's result has the type of the value that it starts from.");
    if constexpr (on_host_backend) {
        require_fused(ask_squared_error, 1,
                      "Which iterators could work out each square at the moment when reduce reads it?");
    }

    check::stage(2, 3, "the frosts");
    require_values(ask_frosts, "\nWhich range is tested, and which is copied from?");
    if constexpr (on_host_backend) {
        require_fused(ask_frosts, 1, "Which iterator gives 0, 1, 2, ... with no array behind it?");
    }

    check::stage(3, 3, "the stations");
    require_values(ask_summaries,
                   "\nDoes the sort move each temperature with its station, and does your operator combine "
                   "every field?");
    if constexpr (on_host_backend) {
        require_fused(ask_summaries, 2,
                      "The sort is one. Can one more find count, low, high and sum together, and write "
                      "nothing else?");
    }
}
