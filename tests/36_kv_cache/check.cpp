#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include <check/catch.hpp>
#include <check/stage.hpp>
#include <kit/graph.hpp>
#include <kit/stream.hpp>

#include "context.hpp"

static void require_rope(Heads heads, int position, int capacity, double theta, const std::string& advice) {
    const std::string situation = describe(heads, position, capacity);
    const std::size_t size = heads.size;
    const std::size_t queries = heads.queries * size;
    const std::size_t keys = heads.keys * size;
    const std::vector<double> frequencies = usual_frequencies(heads.size, theta);
    const std::vector<float> in = random_exact(queries + 2 * keys, check::seed());
    const std::vector<double> turned = reference_rope(frequencies, position, in);

    const float earlier = 7;  // what the cache holds at every other place
    std::vector<double> expected_keys(keys * capacity, earlier);
    std::vector<double> expected_values = expected_keys;
    for (std::size_t i = 0; i < keys; ++i) {
        const std::size_t to = (i / size * capacity + position) * size + i % size;
        expected_keys[to] = turned[queries + i];
        expected_values[to] = in[queries + keys + i];
    }

    const std::vector<__nv_bfloat16> filled(expected_keys.size(), __float2bfloat16(earlier));
    check::DeviceArray<__nv_bfloat16> cached_keys("cache.keys", filled);
    check::DeviceArray<__nv_bfloat16> cached_values("cache.values", filled);
    check::DeviceArray<__nv_bfloat16> qkv("qkv", kit::to_bfloats(in));
    check::DeviceArray<double> device_frequencies("frequencies", frequencies);
    check::DeviceArray<int> device_position("position", {position});
    rope_and_append(heads, device_frequencies.data(), device_position.data(), qkv.data(),
                    {cached_keys.data(), cached_values.data(), capacity});
    check::require_no_cuda_error(situation);
    check::require_unchanged(situation, "position", device_position.values(), {position});

    const kit::Tolerance rounding{1e-4, 4e-3};
    std::vector<float> q = kit::to_floats(qkv.values());
    q.resize(queries);
    if (const auto wrong =
            kit::first_mismatch(q, std::vector<double>(turned.data(), turned.data() + queries), rounding)) {
        check::require(false, check::describe(situation, "qkv", *wrong, queries) + "\n" + advice,
                       check::wrong_values);
    }
    check::require_close(situation, "cache.keys", kit::to_floats(cached_keys.values()), expected_keys,
                         rounding);
    check::require_close(situation, "cache.values", kit::to_floats(cached_values.values()), expected_values,
                         {});
}

// What an earlier, longer step left in scratch memory must not count.
static void require_one_graph_serves_every_step() {
    Context context({2, 1, 16}, 1100, 1100);
    const kit::Stream stream;
    const kit::Graph graph(stream.get(), [&] { context.launch(stream.get()); });
    for (const int length : {1025, 1024, 33, 32, 1}) {
        context.shorten(length);
        graph.launch();
        context.require_result();
    }
}

TEST_CASE("RoPE and attention are right for any heads, at any position") {
    check::stage(1, stages, "RoPE");
    const std::string pairs = "Is each pair turned by its own angle? x[i] goes with x[i + size / 2].";
    require_rope({4, 2, 64}, 5, 8, 10'000, pairs);
    require_rope({9, 3, 64}, 0, 1, 100'000, pairs);
    require_rope({3, 1, 2}, 99, 100, 10'000, pairs);
    require_rope({2, 2, 262}, 3, 7, 10'000, pairs);
    require_rope({2, 1, largest_head_size}, 1, 2, 10'000, pairs);
    require_rope({64, 1, 4}, 131'071, 131'072, 3,
                 "The angles are large here. Does a float hold them exactly enough?");

    check::stage(2, stages, "any shape, in a graph");
    require_attends({{4, 2, 64}, 256, 256});
    require_attends({{9, 3, 64}, 77, 300});
    require_attends({{2, 2, 128}, 1, 1});
    require_attends({{3, 1, 2}, 4099, 5000});
    require_attends({{74, 2, 6}, 65, 67});
    require_attends({{2, 1, 262}, 70, 71});
    require_attends({{2, 1, largest_head_size}, 7, 9});
    require_attends({{4, 1, 16}, 1100, 1100, Scores::far_apart});
    require_attends({{2, 1, 16}, 1100, 2000, Scores::far_below_zero});
    if (!kit::simulated()) {
        require_attends({{8, 2, 128}, 40'009, 65'536});
    }
    if constexpr (check::has_point) {
        require_only_enqueues();
    }
    require_one_graph_serves_every_step();
}
