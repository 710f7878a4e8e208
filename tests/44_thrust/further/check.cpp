#include <check/catch.hpp>
#include <check/sizes.hpp>

#include "questions.hpp"
#include "with_cub.hpp"

static void require_right(int n, int station_count) {
    const Readings readings = random_readings(n, station_count, check::seed() + n);
    std::vector<Summary> expected(station_count);
    for (int station = 0; station < station_count; ++station) {
        expected[station] = {station, 0, INFINITY, -INFINITY, 0};
    }
    for (const Summary& summary : expected_summaries(readings)) {
        expected[summary.station] = summary;
    }

    Array<int> stations("stations", readings.stations);
    Array<float> degrees("degrees", readings.degrees);
    Array<int> keys("sorted_stations", check::poisoned<int>(n));
    Array<float> values("sorted_degrees", check::poisoned<float>(n));
    Array<char> scratch("scratch", check::poisoned<char>(sort_scratch_bytes(n, station_count)));
    Array<Summary> summaries("summaries", poisoned_summaries(station_count));
    sort_by_station(n, station_count, stations.data(), degrees.data(), keys.data(), values.data(),
                    scratch.data());
    summarise_sorted(n, station_count, keys.data(), values.data(), summaries.data());

    const std::string situation = check::with_n(n) + " and " + std::to_string(station_count) + " stations";
    check::require_no_cuda_error(situation);
    require_summaries(situation, summaries.values(), expected, "");
    check::require_unchanged(situation, "stations", stations.values(), readings.stations);
    check::require_unchanged(situation, "degrees", degrees.values(), readings.degrees);
}

TEST_CASE("CUB's sort and our own kernel summarise every station") {
    for (const int n : check::awkward_sizes()) {
        require_right(n, 37);
    }
    // The last two differ in the bits that the sort must look at.
    for (const int station_count : {1, 256, 257}) {
        require_right(30'011, station_count);
    }
}
