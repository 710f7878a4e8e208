#include "sampling/order.hpp"

#include <cmath>
#include <utility>

namespace sim::sampling {

std::uint64_t BlockOrder::take(std::uint64_t id) {
    ++count_;
    before_latest_ = std::exchange(latest_, id);
    if (id != lowest_) {
        taken_.insert(id);
        return id;
    }
    while (taken_.erase(++lowest_) != 0) {
    }
    return id;
}

std::uint64_t BlockOrder::take_lowest() {
    has_taken_lowest_ = true;
    return take(lowest_);
}

std::uint64_t BlockOrder::take_spread() {
    if (count_ == 0) {
        return take(0);
    }
    while (next_axis_ < 3) {
        if (const int axis = next_axis_++; has_next(latest_, axis) && !is_taken(latest_ + strides_[axis])) {
            return take(latest_ + strides_[axis]);
        }
    }
    if (!is_taken(all_ - 1)) {
        return take(all_ - 1);
    }
    // The multiples of an irrational number fill a range evenly, however few of them are taken.
    const std::array steps{(std::sqrt(5.0) - 1) / 2, std::sqrt(2.0) - 1, std::sqrt(3.0) - 1};
    std::uint64_t id = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double place = std::fmod(0.5 + (groups_ * steps[axis]), 1);
        id += static_cast<std::uint64_t>(place * static_cast<double>(sides_[axis])) * strides_[axis];
    }
    groups_ += 1;
    next_axis_ = 0;
    for (int tries = 0; tries < 64 && is_taken(id); ++tries) {
        id = (id + 1) % all_;
    }
    return take(is_taken(id) ? lowest_ : id);
}

std::optional<int> BlockOrder::axis_of_step() const {
    for (int axis = 0; axis < 3; ++axis) {
        if (has_next(before_latest_, axis) && latest_ == before_latest_ + strides_[axis]) {
            return axis;
        }
    }
    return std::nullopt;
}

}  // namespace sim::sampling
