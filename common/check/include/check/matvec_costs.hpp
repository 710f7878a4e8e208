// What the calls of <check/matvec.hpp> cost in the simulator, for a lesson's point.cpp.
#pragma once

#include <cuda_bf16.h>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <check/budget.hpp>
#include <check/launches.hpp>
#include <check/matvec.hpp>
#include <check/teamwork.hpp>
#include <sim/record.hpp>

namespace check {

struct MatvecLaunch {
    std::string situation;
    double weights;  // in all of its matrices
    sim::Operation launch;
};

namespace detail {

// The one launch of the call that `run` makes. Fails the check if the call does anything else, or its kernel
// writes more than y.
inline MatvecLaunch lone_launch(const std::string& situation, double weights, std::uint64_t y_bytes,
                                const std::function<void(const Watcher&)>& run) {
    sim::Record record;
    run([&](const std::function<void()>& call) {
        sim::clear_record();
        call();
        record = sim::record();
    });
    const std::string opening = situation + ", the values are right, but ";
    for (const auto& [name, count] : record.calls) {
        require(name.find("Malloc") == std::string::npos && name.find("Synchronize") == std::string::npos,
                opening + "there is a call of " + name + ". The function must neither allocate nor wait.",
                wrong_way);
    }
    require(record.operations.size() == 1 && record.launches().size() == 1,
            opening + "there are " + std::to_string(record.operations.size()) +
                " launches and copies. One launch should do all the work.",
            wrong_way);
    const sim::Operation launch = record.launches().front();
    const sim::SourceLine where = sim::issued_at(launch);
    require(launch.stream != 0,
            opening + "the kernel is not in the caller's stream.\n" + place_of(where) +
                ": this line launches it.",
            wrong_way_at(where));
    const Counter written = [](const sim::Counts& counts) {
        return counts.global_stores.bytes + counts.global_atomics.bytes;
    };
    require_within(situation, {launch},
                   {"bytes written for each byte of y", written, static_cast<double>(y_bytes), 1,
                    "does only one lane write a row's result? Can all that comes before it stay in "
                    "registers?"});
    return {situation, weights, launch};
}

}  // namespace detail

// With y in bf16, and in floats.
template <typename Weights>
std::vector<MatvecLaunch> matvec_launches(MatvecShape shape) {
    const std::string situation = with_shape<Weights>(shape);
    return {detail::lone_launch(
                situation, shape.weights(), shape.rows * sizeof(__nv_bfloat16),
                [&](const Watcher& watch) { require_matvec<Weights, __nv_bfloat16>(shape, watch); }),
            detail::lone_launch(situation, shape.weights(), shape.rows * sizeof(float),
                                [&](const Watcher& watch) { require_matvec<Weights, float>(shape, watch); })};
}

template <typename Weights>
MatvecLaunch swiglu_launch(MatvecShape shape) {
    return detail::lone_launch("in swiglu, " + with_shape<Weights>(shape), 2 * shape.weights(),
                               shape.rows * sizeof(__nv_bfloat16),
                               [&](const Watcher& watch) { require_swiglu<Weights>(shape, watch); });
}

inline void require_loads_a_weight(const MatvecLaunch& made, double limit, const std::string& hint) {
    const Counter loads = [](const sim::Counts& counts) { return counts.global_loads.lanes; };
    require_within(made.situation, {made.launch},
                   {"global loads a weight", loads, made.weights, limit, hint});
}

}  // namespace check
