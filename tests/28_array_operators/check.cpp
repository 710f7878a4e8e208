// Stages 1 and 3 call the backend itself, so that the kernels write to poisoned outputs of the check's own.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include <check/catch.hpp>
#include <check/device_array.hpp>
#include <check/sizes.hpp>
#include <check/stage.hpp>
#include <check/values.hpp>
#include <kit/device.hpp>
#include <nd/operators.hpp>

#include "../27_strided_views/positions.hpp"
#include "faults.hpp"
#include "multiply_test.hpp"
#include "multiplying.hpp"

using nd::Index;
using nd::Layout;

TEST_CASE("stage 1: multiply is connected, and takes a scalar on either side") {
    check::stage(1, 4, "multiply");
    const std::string situation = "with x = [1, 2, 3]";
    const nd::NDArray x = nd::array({1, 2, 3}, nd::cuda());
    std::vector<float> doubled;
    require_runs(situation + " and x * 2", [&] { doubled = (x * 2).to_vector(); });
    check::require_close(situation, "(x * 2)", doubled, std::vector<double>{2, 4, 6}, {});
    check::require_close(situation, "(-3 * x)", (-3 * x).to_vector(), std::vector<double>{-3, -6, -9}, {});
}

TEST_CASE("stage 1: multiply takes arrays and views of any size") {
    for (const int n : check::awkward_sizes()) {
        if (n > 0) {
            require_multiplies({{n}, {1}, 0}, {{n}, {1}, 0});
        }
    }
    require_multiplies({{37, 53}, {53, 1}, 0}, {{37, 53}, {0, 1}, 3});
    require_multiplies({{7, 31, 5}, {5, 35, 1}, 1}, {{7, 31, 5}, {-310, 10, -2}, 1868});
    const Index rows = kit::problem_size(2003, 211);
    require_multiplies({{rows, 331}, {1, rows}, 0}, {{rows, 331}, {1, 0}, 0});
}

TEST_CASE("stage 2: the test accepts the real kernel and rejects broken ones") {
    check::stage(2, 4, "the test");
    std::string slipped;
    bool accepts = true;
    // The real kernel has a turn before each broken one: a test must judge every run afresh.
    for (const Fault& fault : faults()) {
        require_runs("in multiply_works()", [&] {
            accepts = multiply_works() && accepts;
            if (passes_with(fault, multiply_works)) {
                slipped += std::string("\n  a kernel that ") + fault.what;
            }
        });
    }
    check::require(accepts, "multiply_works() returns false for your kernel, which passed stage 1.");
    check::require(slipped.empty(), "multiply_works() returns true for these broken kernels:" + slipped);
}

// The rows begin at odd places, with gaps between them.
static Layout rows_of(Index count, Index length) {
    return {{count, length}, {length + 3, 1}, 1};
}

static std::string situation_of(nd::Reduction op, const Layout& rows) {
    return std::string("for the ") + nd::name_of(op) + " of each row of shape " + nd::to_string(rows.shape);
}

static std::vector<float> reduced(nd::Reduction op, const Layout& rows, const std::vector<float>& storage) {
    check::DeviceArray<float> in("the rows' storage", storage);
    check::DeviceArray<float> out("out", check::poisoned<float>(rows.shape[0]));
    require_runs(situation_of(op, rows), [&] {
        nd::cuda_backend().reduce(op, {rows.shape[0]}, {in.data() + rows.offset, {rows.strides[0]}},
                                  {rows.shape[1], 1}, out.data());
    });
    return out.values();
}

static void require_reduces(nd::Reduction op, Index count, Index length) {
    const bool sum = op == nd::Reduction::sum;
    const Layout rows = rows_of(count, length);
    // For max all values are negative, so a result that starts from 0 shows.
    std::vector<float> storage = sum ? storage_for(rows, 3) : storage_for(rows, 4, -9, -2);
    if (!sum) {
        storage[rows.offset] = -1.5F;
        storage.back() = -1;
    }
    const std::vector<double> elements = elements_of(storage, rows);
    std::vector<double> expected;
    for (auto row = elements.begin(); row != elements.end(); row += length) {
        expected.push_back(sum ? std::accumulate(row, row + length, 0.0)
                               : *std::max_element(row, row + length));
    }
    check::require_close(situation_of(op, rows), "out", reduced(op, rows, storage), expected,
                         {0, sum ? 2e-5 : 0});
}

TEST_CASE("stage 3: sum and max take rows of any length") {
    check::stage(3, 4, "reduce");
    for (const nd::Reduction op : {nd::Reduction::sum, nd::Reduction::max}) {
        for (const int length : check::awkward_sizes()) {
            if (length > 0) {
                require_reduces(op, 5, length);
            }
        }
        require_reduces(op, kit::problem_size(2003, 131), 33);
        require_reduces(op, 1, 40'009);
    }
}

TEST_CASE("stage 3: the max of a row with a NaN is NaN") {
    const Layout rows = rows_of(1, 300);
    for (const Index place : {0, 45, 299}) {
        std::vector<float> storage = storage_for(rows, 5);
        storage[rows.offset + place] = NAN;
        const float max = reduced(nd::Reduction::max, rows, storage).front();
        check::require(std::isnan(max),
                       situation_of(nd::Reduction::max, rows) + ", with a NaN as element " +
                           std::to_string(place) + ", the result is " + check::number(max) +
                           ".\nAs in NumPy, it should be NaN. Op::combine sees to that.",
                       check::wrong_values);
    }
}
