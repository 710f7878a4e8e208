// The dump declares a temporary with its plain type, but a variable as the source does, which may be by any
// name. So most types are found by following the values.
#pragma once

#include "sampling/code/listing.hpp"

namespace sim::sampling {

// By value. `declarations` are those of the parameters and the variables.
std::vector<Type> types_of_values(const std::vector<std::string_view>& declarations,
                                  const std::vector<BasicBlock>& blocks);

constexpr bool is_float(Type type) {
    return type == Type::fp32 || type == Type::fp64;
}

}  // namespace sim::sampling
