// What an estimate knows of a card: the figures that `steps calibrate` measured on it.
#pragma once

#include <string>

#include "system/system.hpp"

// Each key of the file, and its least value. The file itself says what each means.
#define STEPS_CARD_FIGURES(X)          \
    X(architecture, 75)                \
    X(sms, 1)                          \
    X(threads_per_sm, 1024)            \
    X(blocks_per_sm, 1)                \
    X(shared_bytes_per_sm, 1024)       \
    X(l2_bytes, 1024)                  \
    X(l2_kept_bytes, 1024)             \
    X(memory_bytes, 1024)              \
    X(gigahertz, 0.01)                 \
    X(launch_ns, 0)                    \
    X(block_start_cycles, 0)           \
    X(warp_start_cycles, 0)            \
    X(block_latency, 0)                \
    X(read_rate, 1)                    \
    X(copy_rate, 1)                    \
    X(cold_read_rate, 1)               \
    X(half_read_rate, 1)               \
    X(scattered_read_rate, 1)          \
    X(memory_latency, 0)               \
    X(scattered_memory_latency, 0)     \
    X(l2_latency, 0)                   \
    X(knee, 0.1)                       \
    X(l2_read_rate, 1)                 \
    X(l2_write_rate, 1)                \
    X(l2_scattered_read_rate, 1)       \
    X(l2_scattered_write_rate, 1)      \
    X(l2_partial_write_rate, 1)        \
    X(sm_read_cycles, 0)               \
    X(sm_write_cycles, 0)              \
    X(sm_scattered_read_cycles, 0)     \
    X(sm_scattered_write_cycles, 0)    \
    X(shared_cycles, 0)                \
    X(shared_latency, 0)               \
    X(constant_cycles, 0)              \
    X(shuffle_cycles, 0)               \
    X(barrier_latency, 0)              \
    X(barrier_cycles, 0)               \
    X(grid_sync_latency, 0)            \
    X(fence_latency, 0)                \
    X(float_cycles, 0)                 \
    X(float_latency, 0)                \
    X(float_division_cycles, 0)        \
    X(float_sqrt_cycles, 0)            \
    X(float_exp_cycles, 0)             \
    X(float_log_cycles, 0)             \
    X(float_sin_cycles, 0)             \
    X(float_tanh_cycles, 0)            \
    X(float_pow_cycles, 0)             \
    X(double_cycles, 0)                \
    X(double_division_cycles, 0)       \
    X(double_exp_cycles, 0)            \
    X(double_log_cycles, 0)            \
    X(double_sin_cycles, 0)            \
    X(double_pow_cycles, 0)            \
    X(half_cycles, 0)                  \
    X(integer_cycles, 0)               \
    X(logic_cycles, 0)                 \
    X(fixed_division_cycles, 0)        \
    X(wide_division_cycles, 0)         \
    X(conversion_cycles, 0)            \
    X(special_cycles, 0)               \
    X(tensor_half_rate, 0)             \
    X(tensor_byte_rate, 0)             \
    X(tensor_tf32_rate, 0)             \
    X(tensor_double_rate, 0)           \
    X(integer_scattered_atomic_ns, 0)  \
    X(integer_hot_lane_ns, 0)          \
    X(float_hot_lane_ns, 0)            \
    X(integer_shared_atomic_cycles, 0) \
    X(float_shared_atomic_cycles, 0)

namespace steps::estimate {

struct CardModel {
    std::string name;
#define STEPS_MEMBER(key, least) double key = least;
    STEPS_CARD_FIGURES(STEPS_MEMBER)
#undef STEPS_MEMBER
};

inline constexpr const char* cards_folder = "common/calibrate/cards";

// Both throw a usage Error that says what is wrong. `source` names the text in it.
CardModel parse_card(const std::string& text, const std::string& source);
// `name` is one of the cards of the course in `root`, such as h100, or else a file.
CardModel load_card(const fs::path& root, const std::string& name);

// The value of CUDASIM_CARD that gives the simulator this card's sizes.
std::string simulator_setting(const CardModel& card);

}  // namespace steps::estimate
