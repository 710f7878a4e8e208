#pragma once

#include <cstdint>

namespace sim::translator {

// What a source is compiled for: see docs/fast.md and docs/work.md.
enum class Mode : std::uint8_t { checked, fast, estimating };

}  // namespace sim::translator
