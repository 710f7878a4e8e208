#include <cstddef>
#include <vector>

#include "cases.cuh"
#include "raw_pointers.hpp"
#ifdef HAVE_RUNGS
#include "rungs.cuh"
#endif

using bench::Peer;

static void measure_error(bench::Suite& suite, const Weather& weather) {
    const int n = weather.n;
    const float* const degrees = weather.degrees.data();
    const kit::DeviceBuffer<float> forecast = bench::repeating(weather.pattern.forecast, n);
    double error = 0;
    const auto check = [&] {
        require(sums_agree(error, weather.repeats * expected_error(weather.pattern)), "the squared error is");
        error = 0;
    };
    std::vector<Peer> peers{bench::copy_peer(2 * forecast.bytes())};
#ifdef HAVE_RUNGS
    kit::DeviceBuffer<double> squares(n);
    peers.push_back(
        {"unfused", [&] { error = unfused::squared_error(n, degrees, forecast.data(), squares.data()); }});
    peers.back().work();
    check();
#endif
    suite.measure({"squared error at " + bench::count_label(n),
                   [&] { error = raw::squared_error(n, degrees, forecast.data()); }, check, peers,
                   2 * forecast.bytes()});
}

static void measure_frosts(bench::Suite& suite, const Weather& weather) {
    const int n = weather.n;
    const float* const degrees = weather.degrees.data();
    const std::vector<int> in_pattern = expected_frosts(weather.pattern);
    std::vector<int> expected;
    for (int start = 0; start < n; start += weather.period) {
        for (const int position : in_pattern) {
            expected.push_back(start + position);
        }
    }
    kit::DeviceBuffer<int> positions(expected.size());
    const auto check = [&] {
        require(positions.to_host() == expected, "the frosts are");
        bench::poison(positions);
    };
    const std::size_t bytes = weather.degrees.bytes() + positions.bytes();
    std::vector<Peer> peers{bench::copy_peer(bytes)};
#ifdef HAVE_RUNGS
    kit::DeviceBuffer<int> indices(n);
    peers.push_back({"unfused", [&] { unfused::list_frosts(n, degrees, positions.data(), indices.data()); }});
    peers.back().work();
    check();
#endif
    suite.measure({"frosts at " + bench::count_label(n),
                   [&] { raw::list_frosts(n, degrees, positions.data()); }, check, peers, bytes});
}

static void measure_summaries(bench::Suite& suite, Weather& weather) {
    const int n = weather.n;
    const auto ours = [&] {
        weather.unsort();
        raw::summarise(n, weather.keys.data(), weather.values.data(), weather.summaries.data());
    };
    const std::size_t bytes = weather.keys.bytes() + weather.values.bytes();
    std::vector<Peer> peers{bench::copy_peer(bytes)};
#ifdef HAVE_RUNGS
    kit::DeviceBuffer<Summary> singles(n);
    kit::DeviceBuffer<int> keys_out(Weather::station_count);
    const auto by_arrays = [&] {
        weather.unsort();
        unfused::summarise(n, weather.keys.data(), weather.values.data(), weather.summaries.data(),
                           singles.data(), keys_out.data());
    };
    by_arrays();
    weather.require_summaries();
    peers.push_back({"unfused", by_arrays});
#endif
    suite.measure({bench::count_label(n), ours, [&] { weather.require_summaries(); }, peers, bytes});
}

void bench::run(Suite& suite) {
    Weather weather;
    measure_error(suite, weather);
    measure_frosts(suite, weather);
    measure_summaries(suite, weather);
}
