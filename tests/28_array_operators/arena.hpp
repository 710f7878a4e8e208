// Times an operation of the array library beside a copy and PyTorch.
#pragma once

#include <functional>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <bench/bench.hpp>
#include <bench/data.hpp>
#include <bench/sizes.hpp>
#include <bench/torch.hpp>
#include <kit/random.hpp>
#include <nd/operators.hpp>

using nd::Index;

constexpr Index full_side = 16384;  // a square of 2^28 elements

// We, the copy and PyTorch each hold an input and a result. A seventh array allows for gaps in the pools.
inline Index fitting_square() {
    return bench::fitting_side(full_side, 7 * sizeof(float));
}

// A random array on the card, any of whose elements the host can look up.
struct Random {
    Random(const nd::Dims& shape, int seed)
        : pattern(kit::random_floats(bench::pattern_length, seed)), array(nd::empty(shape, nd::cuda())) {
        bench::fill_repeating(array.data(), bytes(), pattern.data(), pattern.size() * sizeof(float));
    }

    double operator[](Index i) const { return pattern[i % bench::pattern_length]; }
    [[nodiscard]] Index side() const { return array.shape()[0]; }
    [[nodiscard]] std::size_t bytes() const { return array.size() * sizeof(float); }

    std::vector<float> pattern;
    nd::NDArray array;
};

// On a card that is too small for the full size, a case's name says which it had.
inline std::string sized(const std::string& name, Index side) {
    return side == full_side ? name : name + " at " + bench::shape_label(side, side);
}

template <typename Expected>
void require_elements(const nd::NDArray& result, const nd::Dims& shape, kit::Tolerance tolerance,
                      Expected expected) {
    if (result.shape() != shape || !result.is_compact()) {
        throw std::runtime_error("wrong result: it is not a compact array of shape " + nd::to_string(shape));
    }
    const std::vector<float> values = result.to_vector();
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!kit::close(values[i], expected(i), tolerance)) {
            throw std::runtime_error("wrong result: element " + std::to_string(i) + " is " +
                                     std::to_string(values[i]) + ", and should be " +
                                     std::to_string(expected(i)));
        }
    }
}

struct Contest {
    std::string name;
    std::function<nd::NDArray()> ours;
    std::function<void(const nd::NDArray&)> check;
    std::string in_torch;
    bench::Torch::Shapes inputs;
    std::size_t bytes = 0;
    double flops = 0;
};

class Arena {
public:
    explicit Arena(bench::Suite& suite) : suite_(suite) {
        if (!torch_.missing().empty()) {
            std::cerr << "note: going on without PyTorch (" << torch_.missing() << ")\n";
        }
    }

    void measure(const Contest& contest) { measure(contest, bench::copy_peer(contest.bytes)); }

    void measure(const Contest& contest, const bench::Peer& peer) {
        std::optional<nd::NDArray> result;
        const auto ours = [&] {
            result.reset();  // so that the pool can hand the same memory out again
            result = contest.ours();
        };
        bench::Case subject{contest.name, ours,          [&] { contest.check(*result); },
                            {peer},       contest.bytes, contest.flops};
        subject.flushes = bench::Torch::flushes;
        if (torch_.missing().empty()) {
            subject.peers.push_back(torch_.peer(contest.in_torch, contest.inputs));
        }
        suite_.measure(subject);
    }

private:
    bench::Suite& suite_;
    bench::Torch torch_;
};

// Times whichever kernel is connected.
inline void measure_multiply(Arena& arena, const Random& x, const std::string& step) {
    const Index side = x.side();
    const auto check = [&](const nd::NDArray& y) {
        require_elements(y, {side, side}, {}, [&](Index i) { return x[i] * 2; });
    };
    const auto ours = [&] { return x.array * 2; };
    arena.measure(
        {sized("multiply", side) + step, ours, check, "x * 2", {{"x", {side, side}}}, 2 * x.bytes()});
}
