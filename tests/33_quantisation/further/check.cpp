// What the lesson's own check leaves out, since no student writes it: the faster kernels, and the quantiser.

#include <cmath>
#include <cstddef>
#include <limits>
#include <stdexcept>
#include <vector>

#include <check/catch.hpp>
#include <check/matvec.hpp>
#include <kit/matvec.hpp>

#include "steps.hpp"
#include "weights.hpp"

static void require_right(void (*step)(Int4Matrix, const bf16*, bf16*, cudaStream_t)) {
    std::vector<check::MatvecShape> shapes = check::awkward_matvec_shapes();
    shapes.push_back({7, 4128});  // one piece more than a block has threads
    for (const check::MatvecShape shape : shapes) {
        check::require_product<Int4Weights, bf16>(shape, step);
    }
}

TEST_CASE("a block for four rows takes any shape") {
    require_right(matvec_four_rows);
}

TEST_CASE("codes in the bits of floats give the same products") {
    require_right(matvec_no_conversions);
}

TEST_CASE("a block for eight rows takes any shape") {
    require_right(matvec_eight_rows);
}

TEST_CASE("the quantiser moves a weight to the nearest step") {
    const int rows = 5;
    const int cols = 77;
    const std::vector<bf16> weights = kit::random_weights(rows, cols, check::seed());
    const std::vector<float> before = kit::to_floats(weights);
    const auto bytes = quantise_int8(rows, cols, weights.data());
    const auto nibbles = quantise_int4(rows, cols, weights.data());
    const std::vector<float> after_int8 = dequantise(bytes);
    const std::vector<float> after_int4 = dequantise(nibbles);
    for (std::size_t i = 0; i < before.size(); ++i) {
        REQUIRE(std::abs(after_int8[i] - before[i]) <= 0.501F * bytes.scales[i / cols]);
        const float step = __bfloat162float(nibbles.scales[i / cols * nibbles.pieces + i % cols / 32]);
        const float most = before[i] / step > 7.5F ? 1.001F : 0.501F;  // there is no step 8
        REQUIRE(std::abs(after_int4[i] - before[i]) <= most * std::abs(step));
    }
}

TEST_CASE("the quantiser packs and pads as the header says") {
    const std::vector<bf16> weights = kit::to_bfloats({1, -8, 3, 0, 0, 0});  // the second row is all 0
    const auto bytes = quantise_int8(2, 3, weights.data());
    std::vector<Int8Matrix::Code> byte_codes{16, -127, 48};
    byte_codes.resize(32, 0);
    REQUIRE(bytes.codes == byte_codes);
    REQUIRE(bytes.scales == std::vector<float>{8.0F / 127, 0});

    const auto nibbles = quantise_int4(2, 3, weights.data());
    std::vector<Int4Matrix::Code> nibble_codes{0x09, 0x8b};
    nibble_codes.resize(32, 0x88);
    REQUIRE(nibbles.codes == nibble_codes);
    REQUIRE(kit::to_floats(nibbles.scales) == std::vector<float>{1, 0});
}

TEST_CASE("the quantiser refuses what no code can stand for") {
    for (const float bad :
         {std::numeric_limits<float>::quiet_NaN(), -std::numeric_limits<float>::infinity()}) {
        const std::vector<bf16> weights = kit::to_bfloats({1, bad, 2});
        REQUIRE_THROWS_AS(quantise_int8(1, 3, weights.data()), std::invalid_argument);
        REQUIRE_THROWS_AS(quantise_int4(1, 3, weights.data()), std::invalid_argument);
    }
    REQUIRE_THROWS_AS(quantise_int8(-1, 3, nullptr), std::invalid_argument);
}
