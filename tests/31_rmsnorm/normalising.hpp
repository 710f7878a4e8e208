// Calls add_rmsnorm() on arrays that may begin at any element, and says which element is wrong.
#pragma once

#include <string>
#include <vector>

#include <check/device_array.hpp>
#include <check/values.hpp>

#include "rmsnorm.hpp"
#include "rmsnorm_reference.hpp"

constexpr int stages = 5;

inline NormInput random_rows(int rows, int cols) {
    return {rows, cols, check::seed() + cols};
}

inline std::string situation_of(const NormInput& input) {
    return "with " + std::to_string(input.rows) + (input.rows == 1 ? " row of " : " rows of ") +
           std::to_string(input.cols);
}

// The array called `name` begins this many elements after an aligned address.
struct Shift {
    std::string name;
    int elements = 0;
};

class ShiftedArray {
public:
    ShiftedArray(const std::string& name, const std::vector<bf16>& values, const Shift& shift)
        : before_(shift.name == name ? shift.elements : 0), whole_(name, padded(values)) {}

    [[nodiscard]] bf16* data() { return whole_.data() + before_; }

    [[nodiscard]] std::vector<bf16> values() const {
        const std::vector<bf16> all = whole_.values();
        return {all.begin() + before_, all.end()};
    }

private:
    [[nodiscard]] std::vector<bf16> padded(const std::vector<bf16>& values) const {
        std::vector<bf16> all = check::poisoned<bf16>(before_);
        all.insert(all.end(), values.begin(), values.end());
        return all;
    }

    int before_;
    check::DeviceArray<bf16> whole_;
};

// One call of add_rmsnorm(), with its arrays on the device.
class Trial {
public:
    explicit Trial(const NormInput& input, const Shift& shift = {})
        : input_(input),
          situation_(situation_of(input) +
                     (shift.elements == 0 ? "" : ", and " + shift.name + " not aligned to 16 bytes")),
          x_("x", input.x, shift),
          residual_("residual", input.residual, shift),
          weight_("weight", input.weight, shift),
          out_("out", check::poisoned<bf16>(input.x.size()), shift) {}

    void call(cudaStream_t stream = nullptr) {
        add_rmsnorm(input_.rows, input_.cols, x_.data(), residual_.data(), weight_.data(), input_.epsilon,
                    out_.data(), stream);
    }

    // `advice` says what is likely to make `out` wrong with such rows.
    void require_results(const std::string& advice = "") const {
        check::require_no_cuda_error(situation_);
        check::require_unchanged(situation_, "x", x_.values(), input_.x);
        check::require_unchanged(situation_, "weight", weight_.values(), input_.weight);
        if (const auto wrong = kit::first_mismatch(residual_.values(), reference_residual(input_))) {
            check::require(false,
                           check::describe(situation_, "residual", *wrong, input_.x.size()) +
                               "\nIt must become residual + x, rounded to the nearest bf16.",
                           check::wrong_values);
        }
        const std::vector<bf16> out = out_.values();
        const std::vector<double> expected = reference_rmsnorm(input_);
        if (const auto wrong = kit::first_mismatch(out, expected, rmsnorm_tolerance);
            wrong && !advice.empty()) {
            check::require(false, check::describe(situation_, "out", *wrong, out.size()) + "\n" + advice,
                           check::wrong_values);
        }
        check::require_close(situation_, "out", out, expected, rmsnorm_tolerance);
    }

private:
    NormInput input_;
    std::string situation_;
    ShiftedArray x_;
    ShiftedArray residual_;
    ShiftedArray weight_;
    ShiftedArray out_;
};
