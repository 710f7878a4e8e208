#include <bench/sizes.hpp>

#include "cases.hpp"
#include "steps.hpp"

void bench::run_further(Suite& suite) {
    {
        SortCases random(ladder_count(), Spread::random);
        random.measure(suite, ", one sweep", sort_one_sweep);
        random.measure(suite, ", ballots", sort_ballots);
        random.measure(suite, ", large tiles", sort_large_tiles);
    }
    SortCases(ladder_count(), Spread::skewed).measure(suite, ", large tiles", sort_large_tiles);
    for (const int n : {1 << 20, 10'000'019}) {
        if (n != ladder_count() &&
            has_room_for(count_label(n) + ", large tiles", SortCases::bytes_a_key * n)) {
            SortCases(n, Spread::random).measure(suite, ", large tiles", sort_large_tiles);
        }
    }
}
