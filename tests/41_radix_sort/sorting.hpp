// Calls a sort once, and says what is wrong with its result.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdio>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include <check/device_array.hpp>
#include <check/values.hpp>

#include "sort.hpp"

constexpr int stages = 5;
constexpr int one_tile = 4096;

using Pass = std::function<void(int n, int shift, const unsigned* in, unsigned* out, int* scratch)>;
using Sort = std::function<void(int n, const unsigned* in, unsigned* out, unsigned* spare, int* scratch)>;

struct Keys {
    std::string kind;
    std::vector<unsigned> values;

    [[nodiscard]] int n() const { return static_cast<int>(values.size()); }
    [[nodiscard]] std::string situation() const { return check::with_n(n()) + " and " + kind + " keys"; }
};

// In point.cpp: how the second and third stage reach their values.
void require_votes();
void require_stable_in_any_order(const Keys& keys, int shift, const std::string& hint);

inline std::string hint_line(const std::string& hint) {
    return "\n  hint: " + hint;
}

inline Keys random_keys(int n) {
    std::mt19937 random(check::seed() + n);
    Keys keys{"random", std::vector<unsigned>(n)};
    std::generate(keys.values.begin(), keys.values.end(), random);
    return keys;
}

// Nearly half of the digits are 0 and a quarter are 255, so many keys are equal, or look like padding.
inline Keys skewed_keys(int n) {
    std::mt19937 random(check::seed() + n);
    Keys keys{"skewed", std::vector<unsigned>(n)};
    for (unsigned& key : keys.values) {
        for (const unsigned shift : {0U, 8U, 16U, 24U}) {
            const auto lot = static_cast<unsigned>(random() % 1024);
            key |= (lot < 512 ? 0 : std::min(lot - 512, 255U)) << shift;
        }
    }
    return keys;
}

inline Keys equal_keys(int n, unsigned key) {
    return {"equal", std::vector<unsigned>(n, key)};
}

inline std::string hex(unsigned key) {
    std::array<char, 11> text{};
    std::snprintf(text.data(), text.size(), "0x%08x", key);
    return text.data();
}

// "out[3] is 0x0000002a"
inline std::string element(const std::vector<unsigned>& out, std::size_t i) {
    return "out[" + std::to_string(i) + "] is " + hex(out[i]);
}

// What call(in, out, scratch) leaves in out. Fails the check unless that is the same keys, in some order.
template <typename Call>
std::vector<unsigned> rearranged(const std::string& situation, const Keys& keys, Call call) {
    const unsigned blank = 0xdeadbeef;  // not the usual poison, which is the same as the padding
    check::DeviceArray<unsigned> in("in", keys.values);
    check::DeviceArray<unsigned> out("out", std::vector<unsigned>(keys.n(), blank));
    check::DeviceArray<int> scratch("scratch", check::poisoned<int>(sort_scratch_ints(keys.n())));
    call(in.data(), out.data(), scratch.data());
    check::require_no_cuda_error(situation);
    static_cast<void>(scratch.values());  // looks for writes beyond its ends
    check::require_unchanged(situation, "in", in.values(), keys.values);

    std::vector<unsigned> result = out.values();
    std::vector<unsigned> before = keys.values;
    std::vector<unsigned> after = result;
    std::sort(before.begin(), before.end());
    std::sort(after.begin(), after.end());
    if (after != before) {
        const auto gap = std::find(result.begin(), result.end(), blank);
        check::require(gap == result.end(),
                       situation + ", nothing wrote out[" + std::to_string(gap - result.begin()) + "].",
                       check::not_written);
        const auto [had, has] = std::mismatch(before.begin(), before.end(), after.begin());
        const unsigned key = std::min(*had, *has);
        const auto copies = [&](const std::vector<unsigned>& all) {
            return std::to_string(std::count(all.begin(), all.end(), key));
        };
        check::require(false,
                       situation + ", keys were lost or made up. Copies of " + hex(key) + ": " +
                           copies(before) + " in the input, " + copies(after) + " in the output.",
                       check::wrong_values);
    }
    return result;
}

inline std::string pass_situation(const Keys& keys, int shift) {
    return keys.situation() + ", at shift " + std::to_string(shift);
}

// Keys with the same digit may have any order. Returns the result.
inline std::vector<unsigned> require_groups(const Keys& keys, int shift, const Pass& pass = sort_by_digit) {
    const std::string situation = pass_situation(keys, shift);
    std::vector<unsigned> result = rearranged(situation, keys, [&](auto* in, auto* out, auto* scratch) {
        pass(keys.n(), shift, in, out, scratch);
    });
    for (std::size_t i = 1; i < result.size(); ++i) {
        if (digit_of(result[i - 1], shift) > digit_of(result[i], shift)) {
            check::require(
                false,
                situation + ", the digits are not in order:\n" + element(result, i - 1) + " and " +
                    element(result, i) + ", whose digits are " +
                    std::to_string(digit_of(result[i - 1], shift)) + " and " +
                    std::to_string(digit_of(result[i], shift)) + "." +
                    (i % one_tile == 0 ? hint_line("a tile ends here. Which come first in out: its large "
                                                   "digits, or the small ones of the next?")
                                       : ""),
                check::wrong_values);
        }
    }
    return result;
}

// The other three digits tell keys with the same digit apart, so their order can be seen.
inline void require_stable_pass(const Keys& keys, int shift, const Pass& pass = sort_by_digit,
                                const std::string& clue = "") {
    const std::vector<unsigned> result = require_groups(keys, shift, pass);
    std::vector<unsigned> expected = keys.values;
    std::stable_sort(expected.begin(), expected.end(),
                     [&](unsigned a, unsigned b) { return digit_of(a, shift) < digit_of(b, shift); });
    if (const auto wrong = kit::first_mismatch(result, expected)) {
        const std::size_t i = wrong->index;
        check::require(false,
                       pass_situation(keys, shift) +
                           ", the digits are in order, but the pass is not stable:\n" + element(result, i) +
                           ", but " + hex(expected[i]) + " has the same digit and came first in the input." +
                           clue,
                       {"not stable"});
    }
}

inline void require_sorts(const Keys& keys, const Sort& sort = radix_sort) {
    check::DeviceArray<unsigned> spare("spare", check::poisoned<unsigned>(keys.n()));
    const std::vector<unsigned> result = rearranged(
        keys.situation(), keys,
        [&](auto* in, auto* out, auto* scratch) { sort(keys.n(), in, out, spare.data(), scratch); });
    static_cast<void>(spare.values());
    const std::size_t i = std::is_sorted_until(result.begin(), result.end()) - result.begin();
    if (i < result.size()) {
        check::require(false,
                       keys.situation() + ", the keys are not sorted:\n" + element(result, i - 1) + " and " +
                           element(result, i) + "." +
                           hint_line("which digit must the last pass sort by? And does each pass read what "
                                     "the one before it wrote?"),
                       check::wrong_values);
    }
}
