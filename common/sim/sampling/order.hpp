// The order in which a sample takes blocks. At the grid's ends they are often unlike the others, so it begins
// with the first, its neighbours and the last. Then come groups of neighbours, spread evenly over the grid.
#pragma once

#include <sim/record.hpp>

#include <array>
#include <optional>
#include <unordered_set>

namespace sim::sampling {

class BlockOrder {
public:
    explicit BlockOrder(Shape grid)
        : sides_{grid.x, grid.y, grid.z},
          strides_{1, grid.x, std::uint64_t{grid.x} * grid.y},
          all_(grid.count()) {}

    [[nodiscard]] std::uint64_t left() const { return all_ - count_; }
    [[nodiscard]] bool is_at_ends() const { return groups_ == 0 && !has_taken_lowest_; }  // the latest block

    std::uint64_t take_spread();
    std::uint64_t take_lowest();

    // Along which axis the latest block follows straight after the one taken before it.
    [[nodiscard]] std::optional<int> axis_of_step() const;

private:
    [[nodiscard]] bool is_taken(std::uint64_t id) const { return id < lowest_ || taken_.count(id) != 0; }
    [[nodiscard]] bool has_next(std::uint64_t id, int axis) const {
        return (id / strides_[axis] % sides_[axis]) + 1 < sides_[axis];
    }
    std::uint64_t take(std::uint64_t id);

    std::array<std::uint64_t, 3> sides_;
    std::array<std::uint64_t, 3> strides_;
    std::uint64_t all_;
    std::uint64_t count_ = 0;
    std::uint64_t lowest_ = 0;                 // all before it are taken
    std::unordered_set<std::uint64_t> taken_;  // those after it
    std::uint64_t latest_ = 0;
    std::uint64_t before_latest_ = 0;
    double groups_ = 0;
    int next_axis_ = 0;
    bool has_taken_lowest_ = false;
};

}  // namespace sim::sampling
