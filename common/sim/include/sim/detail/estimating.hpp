// What an estimating run tells g++ about the entry points. A call of which it knows nothing might change any
// memory, and would keep it from hoisting and merging what a GPU's compiler does.
#pragma once

#include <sim/detail/arguments.hpp>
#include <sim/detail/numbers.hpp>
#include <sim/detail/variables.hpp>
#include <sim/ptx/addresses.hpp>

namespace sim::detail {

SIM_INLINE void host_function(const char* /*name*/) {}
SIM_INLINE void device_function(const char* /*name*/) {}
SIM_INLINE void reach_kernel_end() {}
SIM_INLINE void check_referred_object(const volatile void* /*object*/, const char* /*parameter*/,
                                      const char* /*file*/, int /*line*/) {}

// NOLINTBEGIN(readability-redundant-declaration): each adds an attribute
[[gnu::const]] int lane_id();
[[gnu::const]] unsigned shared_offset(const void* pointer) noexcept;
[[gnu::const]] void* shared_address(std::uint64_t offset) noexcept;
[[gnu::const]] void* global_address(std::uint64_t address) noexcept;
[[gnu::const]] float widen(Format format, std::uint16_t bits) noexcept;
[[gnu::const]] std::uint16_t narrow(Format format, Rounding rounding, double value) noexcept;
[[gnu::const]] float widen_byte(ByteFormat format, std::uint8_t bits) noexcept;
[[gnu::const]] double fused_to_odd(float a, float b, float c) noexcept;
[[gnu::const]] float lesser(float a, float b, bool contagious) noexcept;
[[gnu::const]] float saturated(float value) noexcept;
[[gnu::const]] float fast_quotient(float a, float b) noexcept;
[[gnu::const]] int leading_zeros(std::uint64_t value) noexcept;
[[gnu::const]] unsigned permuted_bytes(std::uint64_t bytes, unsigned selector) noexcept;
[[gnu::const]] int set_bit_of_rank(unsigned mask, unsigned rank, int otherwise) noexcept;
// NOLINTEND(readability-redundant-declaration)

}  // namespace sim::detail
