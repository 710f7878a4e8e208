#include <cstdint>
#include <string>

#include <check/budget.hpp>
#include <check/catch.hpp>
#include <check/launches.hpp>
#include <check/stage.hpp>
#include <kit/stream.hpp>
#include <sim/record.hpp>

#include "values.hpp"

static sim::Operation require_cheap(Mask mask, double most_multiply_adds, const std::string& hint) {
    const AttentionShape shape{1, 1, 256, 64};
    const std::string situation = with_shape(shape, mask);
    const std::uint64_t results = query_count(shape) * shape.size;
    const kit::Stream stream;
    sim::clear_record();
    require_right(attention, shape, mask, "", stream.get());
    sim::Operation launch = check::only_launch(results * sizeof(__half));
    check::require(launch.stream != 0, "the kernel went into the default stream, and not into `stream`.");

    const auto needed = static_cast<std::uint64_t>(attention_flops(shape, mask) / 2);
    check::require(launch.counts.tensor.multiply_adds >= needed,
                   situation + ", the values are right, but the tensor cores did " +
                       std::to_string(launch.counts.tensor.multiply_adds) +
                       " multiply-adds.\nThe two products take at least " + std::to_string(needed) + ".",
                   check::wrong_way);
    check::require_within(
        situation, {launch},
        {"bytes written to global memory a result",
         [](const sim::Counts& counts) { return counts.global_stores.bytes + counts.global_atomics.bytes; },
         static_cast<double>(results), sizeof(__half),
         "can the scores and the sums stay in registers until the last tile is done?"});
    check::require_within(situation, {launch},
                          {"multiply-adds for each pair of a query and a key",
                           [](const sim::Counts& counts) { return counts.tensor.multiply_adds; },
                           static_cast<double>(shape.length) * shape.length, most_multiply_adds, hint});
    return launch;
}

// A pair takes 128 multiply-adds, or 192 if its score is worked out twice. Under the mask, tiles of 64 leave
// 80 on average, and tiles of 128 leave 96.
TEST_CASE("each score is worked out once at most, and never written") {
    check::stage(4, 4, "no wasted work");
    const sim::Operation unmasked =
        require_cheap(Mask::none, 160, "is each score worked out twice? One pass over the keys is enough.");
    const sim::Operation masked =
        require_cheap(Mask::causal, 100, "which tiles of keys are hidden from all of a block's queries?");

    // Tiles of 64 leave 0.67 of the loads, and tiles of 128 leave 0.8.
    const check::Counter loaded = [](const sim::Counts& counts) { return counts.global_loads.bytes; };
    check::require_within("with a causal mask", {masked},
                          {"bytes loaded for each that is loaded with no mask", loaded,
                           static_cast<double>(loaded(unmasked.counts)), 0.9,
                           "for_each_tile copies every tile before `end`, whether you use it or not."});
}
