// Holds matmul to a double-precision reference.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <check/check.hpp>
#include <check/device_array.hpp>
#include <check/product.hpp>
#include <check/values.hpp>
#include <kit/halves.hpp>
#include <kit/product.hpp>
#include <kit/random.hpp>

#include "matmul.hpp"
#include "tolerance.hpp"

inline const char* clue_for(std::vector<float> result, std::vector<double> expected) {
    if (std::any_of(result.begin(), result.end(), [](float value) { return std::isnan(value); })) {
        return "The check fills c with NaN first. Does anything write every element?";
    }
    if (std::all_of(result.begin(), result.end(), [](float value) { return value == 0; })) {
        return "All of c is 0. Does anything call mma_sync?";
    }
    std::sort(result.begin(), result.end());
    std::sort(expected.begin(), expected.end());
    if (!kit::first_mismatch(result, expected, {0.001, 0.001})) {
        return "c has the right values, in the wrong places. Which sums does a lane hold?";
    }
    return "Does each product get the right fragments, and is each step along k multiplied once?\n"
           "With ldmatrix, where does each lane point, and is b transposed?";
}

inline void require_right(const check::ProductShape& shape) {
    const auto [m, n, k] = shape;
    const std::string situation = shape.situation();
    const std::vector<__half> host_a = kit::to_halves(kit::random_floats(shape.a_size(), check::seed()));
    const std::vector<__half> host_b = kit::to_halves(kit::random_floats(shape.b_size(), check::seed() + 1));
    check::DeviceArray<__half> a("a", host_a);
    check::DeviceArray<__half> b("b", host_b);
    check::DeviceArray<__half> c("c", kit::to_halves(check::poisoned<float>(shape.c_size())));

    matmul(m, n, k, a.data(), b.data(), c.data());
    check::require_no_cuda_error(situation);
    const std::vector<float> left = kit::to_floats(host_a);
    const std::vector<float> right = kit::to_floats(host_b);
    check::require_unchanged(situation, "a", kit::to_floats(a.values()), left);
    check::require_unchanged(situation, "b", kit::to_floats(b.values()), right);

    const std::vector<double> expected = kit::reference_product(m, n, k, left.data(), right.data());
    const std::vector<float> result = kit::to_floats(c.values());
    if (const auto wrong = kit::first_mismatch(result, expected, rounded_once(k))) {
        check::require(false,
                       check::describe(situation, "c", *wrong, expected.size()) + "\nThat is row " +
                           std::to_string(wrong->index / n) + ", column " + std::to_string(wrong->index % n) +
                           ". " + clue_for(result, expected),
                       check::wrong_output(*wrong));
    }
}
