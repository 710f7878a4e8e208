// The format of weights that <check/matvec.hpp> tests, and the stages that point.cpp holds.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include <check/matvec.hpp>

#include "matvec.hpp"

constexpr int stages = 4;

void require_shared_rows();
void require_wide_loads();
void require_fused_swiglu();

class Bf16Weights {
public:
    static constexpr const char* format = "bf16";
    static constexpr const char* clue =
        "Does each column count once, and do all lanes' sums reach the lane that writes?";

    Bf16Weights(const std::string& name, check::MatvecShape shape, std::vector<bf16> values)
        : name_(name), shape_(shape), values_(std::move(values)), on_device_(name, values_) {}

    [[nodiscard]] Bf16Matrix matrix() { return {shape_.rows, shape_.cols, on_device_.data()}; }
    [[nodiscard]] std::vector<float> floats() const { return kit::to_floats(values_); }

    void require_unchanged(const std::string& situation) const {
        check::require_unchanged(situation, name_, on_device_.values(), values_);
    }

private:
    std::string name_;
    check::MatvecShape shape_;
    std::vector<bf16> values_;
    check::DeviceArray<bf16> on_device_;
};
