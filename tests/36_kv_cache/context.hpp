// A query and a cache on the device, and whether attending to them gives the right result.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <string>
#include <vector>

#include <check/device_array.hpp>
#include <check/values.hpp>

#include "kv_cache.hpp"
#include "reference.hpp"

constexpr int stages = 5;

inline std::string describe(Heads heads, int position, int capacity) {
    const auto count_of = [](int count, const std::string& thing) {
        return std::to_string(count) + " " + thing + (count == 1 ? "" : "s");
    };
    return "with " + count_of(heads.queries, "query head") + " and " + count_of(heads.keys, "key head") +
           " of " + std::to_string(heads.size) + ", at position " + std::to_string(position) + " of " +
           std::to_string(capacity);
}

// attend(), or another way to do its job.
struct Method {
    decltype(&attend) run = attend;
    decltype(&attend_scratch_floats) scratch_floats = attend_scratch_floats;
};

enum class Scores : char { moderate, far_apart, far_below_zero };

class Context {
public:
    Context(Heads heads, int length, int capacity, Scores scores = Scores::moderate, Method method = {})
        : heads_(heads),
          length_(length),
          capacity_(capacity),
          method_(method),
          q_(make_queries(scores)),
          keys_(make_keys(scores)),
          values_(make_array(2)),
          device_q_("q", kit::to_bfloats(q_)),
          device_keys_("cache.keys", kit::to_bfloats(keys_)),
          device_values_("cache.values", kit::to_bfloats(values_)),
          position_("position", {length - 1}),
          scratch_("scratch", check::poisoned<float>(method.scratch_floats(heads, capacity))),
          out_("out", check::poisoned<__nv_bfloat16>(q_.size())) {}

    [[nodiscard]] std::string situation() const { return describe(heads_, length_ - 1, capacity_); }

    // Of the keys and values that are in use.
    [[nodiscard]] std::size_t bytes() const {
        return 2 * sizeof(__nv_bfloat16) * heads_.keys * length_ * heads_.size;
    }

    void launch(cudaStream_t stream = nullptr) {
        method_.run(heads_, position_.data(), device_q_.data(),
                    {device_keys_.data(), device_values_.data(), capacity_}, scratch_.data(), out_.data(),
                    stream);
    }

    // Makes the context shorter. The places after it keep their numbers, as when a new text begins.
    void shorten(int length) {
        length_ = length;
        const int position = length - 1;
        CUDA_CHECK(cudaMemcpy(position_.data(), &position, sizeof(int), cudaMemcpyHostToDevice));
    }

    void require_result() const {
        check::require_no_cuda_error(situation());
        (void)scratch_.values();  // looks at its margins
        require_same("q", device_q_, q_);
        require_same("cache.keys", device_keys_, keys_);
        require_same("cache.values", device_values_, values_);
        const std::vector<double> expected = reference_attend(heads_, length_ - 1, q_, keys_, values_);
        if (const auto wrong = kit::first_mismatch(kit::to_floats(out_.values()), expected, kv_tolerance)) {
            const char* advice =
                std::isnan(wrong->actual)
                    ? "The check fills out, scratch and the unused places with NaN. Is this element "
                      "written?\n"
                      "Is an empty part merged? Can an exponential overflow, or all of them be 0?"
                    : "Does this query meet each key of its own key head once? Do all weights have the same "
                      "largest score taken off?";
            check::require(false,
                           check::describe(situation(), "out", *wrong, expected.size()) + "\n" + advice,
                           check::wrong_values);
        }
    }

private:
    [[nodiscard]] std::vector<float> make_queries(Scores scores) const {
        std::vector<float> q = random_exact(static_cast<std::size_t>(heads_.queries) * heads_.size,
                                            check::seed(), scores == Scores::far_apart ? 512 : 6);
        for (std::size_t i = 0; scores == Scores::far_below_zero && i < q.size(); i += heads_.size) {
            q[i] = -2048;
        }
        return q;
    }

    [[nodiscard]] std::vector<float> make_array(int seed) const {
        const std::size_t used = static_cast<std::size_t>(length_) * heads_.size;
        const std::size_t room = static_cast<std::size_t>(capacity_) * heads_.size;
        std::vector<float> array(heads_.keys * room, NAN);
        for (int head = 0; head < heads_.keys; ++head) {
            const std::vector<float> numbers = random_exact(used, check::seed() + 2 * head + seed);
            std::copy(numbers.begin(), numbers.end(), &array[head * room]);
        }
        return array;
    }

    // One key among thousands hardly counts. So the newest has the signs of its group's first query, which
    // gives it a large weight there.
    [[nodiscard]] std::vector<float> make_keys(Scores scores) const {
        std::vector<float> keys = make_array(1);
        const std::size_t size = heads_.size;
        for (std::size_t head = 0; head < keys.size() / size / capacity_; ++head) {
            float* first = &keys[head * capacity_ * size];
            const float* query = &q_[head * (heads_.queries / heads_.keys) * size];
            for (std::size_t i = 0; i < size; ++i) {
                first[(length_ - 1) * size + i] = std::copysign(0.25f, query[i]);
            }
            for (int place = 0; scores == Scores::far_below_zero && place < length_; ++place) {
                first[place * size] = 1;
            }
        }
        return keys;
    }

    // Bit by bit, since a NaN equals nothing.
    void require_same(const std::string& name, const check::DeviceArray<__nv_bfloat16>& array,
                      const std::vector<float>& before) const {
        check::require(std::memcmp(array.values().data(), kit::to_bfloats(before).data(),
                                   before.size() * sizeof(__nv_bfloat16)) == 0,
                       situation() + ", " + name + " has changed. It is an input: it must be left as it was.",
                       check::changed_input);
    }

    Heads heads_;
    int length_;
    int capacity_;
    Method method_;
    std::vector<float> q_;
    std::vector<float> keys_;
    std::vector<float> values_;
    check::DeviceArray<__nv_bfloat16> device_q_;
    check::DeviceArray<__nv_bfloat16> device_keys_;
    check::DeviceArray<__nv_bfloat16> device_values_;
    check::DeviceArray<int> position_;
    check::DeviceArray<float> scratch_;
    check::DeviceArray<__nv_bfloat16> out_;
};

inline void require_attends(Context context) {
    context.launch();
    context.require_result();
}

// In point.cpp.
void require_only_enqueues();
