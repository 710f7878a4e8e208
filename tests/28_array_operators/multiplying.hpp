// Calls the connected multiply through the backend, on two views.
#pragma once

#include <algorithm>
#include <exception>
#include <functional>
#include <string>
#include <vector>

#include <check/device_array.hpp>
#include <check/values.hpp>
#include <nd/operators.hpp>

#include "../27_strided_views/positions.hpp"

template <typename Work>
void require_runs(const std::string& situation, Work work) {
    try {
        work();
    } catch (const std::exception& error) {
        check::require(false, situation + ", the library throws: " + error.what());
    }
    check::require_no_cuda_error(situation);
}

// The two layouts have the same shape.
inline void require_multiplies(const nd::Layout& left, const nd::Layout& right) {
    const std::string situation = "with shape " + nd::to_string(left.shape) + " and strides " +
                                  nd::to_string(left.strides) + " and " + nd::to_string(right.strides);
    const std::vector<float> a_storage = storage_for(left, 1);
    const std::vector<float> b_storage = storage_for(right, 2, -9, -1);
    std::vector<double> products = elements_of(a_storage, left);
    const std::vector<double> factors = elements_of(b_storage, right);
    std::transform(products.begin(), products.end(), factors.begin(), products.begin(), std::multiplies<>());

    check::DeviceArray<float> a("a", a_storage);
    check::DeviceArray<float> b("b", b_storage);
    check::DeviceArray<float> out("out", check::poisoned<float>(products.size()));
    require_runs(situation, [&] {
        nd::cuda_backend().binary(nd::Binary::multiply, left.shape, {a.data() + left.offset, left.strides},
                                  {b.data() + right.offset, right.strides}, out.data());
    });
    check::require_close(situation, "out", out.values(), products, {0, 1e-6});
}
