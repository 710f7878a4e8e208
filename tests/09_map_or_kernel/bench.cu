#include <thrust/execution_policy.h>
#include <thrust/transform.h>

#include <string>
#include <vector>

#include <bench/bench.hpp>
#include <bench/data.hpp>
#include <bench/sizes.hpp>

#include "particles.hpp"
#include "rivals.hpp"
#include "step.cuh"

#ifndef BENCH_ESTIMATE
// par_nosync, because thrust would otherwise wait for its kernel, which ours do not.
static void drift_by_thrust(int n, const Particle* in, Particle* out) {
    thrust::transform(thrust::cuda::par_nosync, in, in + n, out, Step{});
}
#endif

void bench::run(Suite& suite) {
    const int wanted = 100'000'000;
    const int n = fitting_count(wanted, 4 * sizeof(Particle));  // in, out, and the copy's two
    const std::string size = n == wanted ? "" : " at " + std::to_string(n);
    const Particles pattern(pattern_length, 1);
    const auto in = repeating(pattern.before, std::size_t{2} * n);
    kit::DeviceBuffer<double> out(in.size());
    const std::size_t bytes = in.bytes() + out.bytes();

    const auto work = [&](decltype(drift)* version) -> Work {
        return [&, version] {
            version(n, reinterpret_cast<const Particle*>(in.data()), reinterpret_cast<Particle*>(out.data()));
        };
    };
    const auto check = [&] {
        require_repeating(out.data(), out.size(), pattern.after);
        require_repeating(in.data(), in.size(), pattern.before);
    };
    const auto measure = [&](const std::string& name, decltype(drift)* version,
                             const std::vector<Peer>& peers) {
        poison(out);
        suite.measure({name + size, work(version), check, peers, bytes});
    };

    const Peer copy = copy_peer(bytes);
#ifdef BENCH_ESTIMATE
    const Peer by_thrust{"thrust", nullptr};
#else
    const Peer by_thrust{"thrust", work(drift_by_thrust)};
    poison(out);
    by_thrust.work();
    check();  // a peer that did less work would be no peer
#endif

    measure("map", drift_by_map, {copy, by_thrust});
    measure("mended kernel", drift, {copy});
    measure("<<<N,1>>>", drift_one_thread_a_block, {copy});
}
