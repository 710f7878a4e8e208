#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <check/budget.hpp>
#include <check/capturable.hpp>
#include <check/catch.hpp>
#include <check/stage.hpp>
#include <check/teamwork.hpp>
#include <sim/record.hpp>

#include "context.hpp"

void require_only_enqueues() {
    const Heads heads{2, 1, 8};
    const std::string hint = "let the kernels read *position.";
    check::DeviceArray<__nv_bfloat16> qkv("qkv", kit::to_bfloats(random_exact(32, check::seed())));
    check::DeviceArray<__nv_bfloat16> keys("cache.keys", check::poisoned<__nv_bfloat16>(8));
    check::DeviceArray<__nv_bfloat16> values("cache.values", check::poisoned<__nv_bfloat16>(8));
    check::DeviceArray<double> frequencies("frequencies", usual_frequencies(8, 10'000));
    check::DeviceArray<int> position("position", {0});
    const auto rope = [&](cudaStream_t stream) {
        rope_and_append(heads, frequencies.data(), position.data(), qkv.data(),
                        {keys.data(), values.data(), 1}, stream);
    };
    check::require_capturable("in rope_and_append", rope, hint);

    Context context(heads, 100, 100);
    check::require_capturable("in attend", [&](cudaStream_t stream) { context.launch(stream); }, hint);
}

static std::uint64_t fetched(const sim::Counts& counts) {
    return 32 * counts.global_loads.sectors;
}

static sim::Record record_right_call(Context& context) {
    sim::clear_record();
    context.launch();
    sim::Record call = sim::record();
    context.require_result();
    return call;
}

static void require_one_read_for_a_group() {
    Context context({8, 2, 64}, 1024, 1024);
    check::require_within(context.situation(), record_right_call(context).launches(),
                          {"reads of the cache", fetched, static_cast<double>(context.bytes()), 2,
                           "four queries use each key here. Which threads can share one load of it?"});
}

static void require_split_keys(Context& context) {
    const sim::Operation reader = check::require_shared_work(
        context.situation(), record_right_call(context).launches(), context.bytes());
    if (reader.cooperative) {
        return;  // its first block cannot run alone
    }
    // Many blocks are no use if the first has all the work.
    sim::clear_record();
    sim::run_first_blocks(1);
    context.launch();
    sim::run_first_blocks(0);
    const auto read = [](const sim::Counts& counts) { return counts.global_loads.bytes; };
    check::require_within(
        context.situation(), sim::record().launches(),
        {"reads of the cache in the first block", read, static_cast<double>(context.bytes()), 0.4,
         "do the parts divide the keys that there are, or the cache's capacity?"});
}

static void require_cheap_when_short(Context& context) {
    const sim::Record call = record_right_call(context);
    for (const sim::Operation& launch : call.launches()) {
        check::require(launch.grid.count() <= 256,
                       context.situation() + ", the values are right, but " + check::name_and_shape(launch) +
                           " has more than 256 blocks.\n  hint: most of them have nothing to do. What else "
                           "could the number of parts follow, but the capacity?",
                       check::wrong_way_at(sim::issued_at(launch)));
    }
    check::require_within(context.situation(), call.launches(),
                          {"KiB of global memory traffic", check::global_bytes, 1024, 128,
                           "does anything touch the places after *position?"});
}

TEST_CASE("a group reads a key once, and blocks share the keys") {
    check::stage(3, stages, "grouped heads");
    require_one_read_for_a_group();

    check::stage(4, stages, "splitting the keys");
    Context long_context({1, 1, 8}, 4096, 131'072);
    require_split_keys(long_context);

    check::stage(5, stages, "a short context");
    Context short_context({1, 1, 8}, 5, 131'072);
    require_cheap_when_short(short_context);
}
