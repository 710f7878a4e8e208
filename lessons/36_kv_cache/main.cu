// Shows that RoPE makes a score depend on distance alone, and then checks attention over a long cache.

#include <cmath>
#include <cstddef>
#include <cstdio>
#include <vector>

#include <kit/bfloats.hpp>
#include <kit/buffer.hpp>
#include <kit/compare.hpp>
#include <kit/device.hpp>
#include <kit/error.hpp>
#include <kit/outcome.hpp>
#include <kit/program.hpp>

#include "kv_cache.hpp"
#include "reference.hpp"

using Bfloats = kit::DeviceBuffer<__nv_bfloat16>;

// The pair (1, 0), turned by 1 radian for each place.
static std::vector<float> turned(int place) {
    const kit::DeviceBuffer<double> frequencies(std::vector<double>{1});
    const kit::DeviceBuffer<int> position(std::vector<int>{place});
    Bfloats qkv(kit::to_bfloats({1, 0, 1, 0, 0, 0}));
    Bfloats keys(2 * static_cast<std::size_t>(place + 1));
    Bfloats values(keys.size());
    rope_and_append({1, 1, 2}, frequencies.data(), position.data(), qkv.data(),
                    {keys.data(), values.data(), place + 1});
    CUDA_CHECK(cudaGetLastError());
    return kit::to_floats(qkv.to_host());
}

static void show_score(int query_place, int key_place) {
    const std::vector<float> q = turned(query_place);
    const std::vector<float> k = turned(key_place);
    std::printf("query at %6d (%5.2f, %5.2f), key at %6d (%5.2f, %5.2f): product %5.2f\n", query_place, q[0],
                q[1], key_place, k[0], k[1], q[0] * k[0] + q[1] * k[1]);
}

static bool try_attention(Heads heads, int length) {
    std::printf("%d query heads and %d key heads of %d, with %d keys\n", heads.queries, heads.keys,
                heads.size, length);
    const std::size_t numbers = static_cast<std::size_t>(heads.keys) * length * heads.size;
    const std::vector<float> q = random_exact(static_cast<std::size_t>(heads.queries) * heads.size, 1, 8);
    const std::vector<float> keys = random_exact(numbers, 2);
    const std::vector<float> values = random_exact(numbers, 3);
    const Bfloats device_q(kit::to_bfloats(q));
    Bfloats device_keys(kit::to_bfloats(keys));
    Bfloats device_values(kit::to_bfloats(values));
    const KvCache cache{device_keys.data(), device_values.data(), length};
    const kit::DeviceBuffer<int> position(std::vector<int>{length - 1});
    kit::DeviceBuffer<float> scratch(attend_scratch_floats(heads, length));
    Bfloats out(kit::to_bfloats(std::vector<float>(q.size(), NAN)));
    return kit::try_kernel(
        "attend", {static_cast<double>(device_keys.bytes() + device_values.bytes())},
        [&] { attend(heads, position.data(), device_q.data(), cache, scratch.data(), out.data()); },
        [&] {
            return !kit::first_mismatch(kit::to_floats(out.to_host()),
                                        reference_attend(heads, length - 1, q, keys, values), kv_tolerance);
        });
}

int main() {
    return kit::run([] {
        show_score(1, 0);
        show_score(3, 0);
        show_score(131'071, 131'068);
        return try_attention({32, 8, 128}, kit::problem_size(32'768, 200)) ? 0 : 1;
    });
}
