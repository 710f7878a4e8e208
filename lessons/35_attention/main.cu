// Runs attention with and without a causal mask, and checks a sample of each result.

#include <cstdio>

#include <kit/buffer.hpp>
#include <kit/device.hpp>
#include <kit/halves.hpp>
#include <kit/outcome.hpp>
#include <kit/program.hpp>

#include "attention.hpp"
#include "reference.hpp"

int main() {
    return kit::run([] {
        const auto shape = kit::problem_size(AttentionShape{1, 32, 4096, 128}, AttentionShape{1, 2, 200, 64});
        const AttentionInputs inputs = random_inputs(shape, 1);
        const kit::DeviceBuffer<__half> q(kit::to_halves(inputs.q));
        const kit::DeviceBuffer<__half> k(kit::to_halves(inputs.k));
        const kit::DeviceBuffer<__half> v(kit::to_halves(inputs.v));
        kit::DeviceBuffer<__half> out(q.size());

        const auto try_with = [&](const char* name, Mask mask) {
            // NaN, so that an unwritten element cannot pass.
            CUDA_CHECK(cudaMemset(out.data(), 0xFF, out.bytes()));
            return kit::try_kernel(
                name, {0, attention_flops(shape, mask)},
                [&] { attention(shape, mask, q.data(), k.data(), v.data(), out.data()); },
                [&] { return sample_is_right(inputs, mask, out.to_host()); });
        };
        std::printf("%d heads of size %d, over %d tokens\n", shape.heads, shape.size, shape.length);
        const bool unmasked = try_with("no mask", Mask::none);
        const bool causal = try_with("causal", Mask::causal);
        return unmasked && causal ? 0 : 1;
    });
}
