#include <algorithm>
#include <numeric>
#include <stdexcept>

#include <bench/bench.hpp>
#include <kit/buffer.hpp>
#include <kit/timer.hpp>

namespace bench {
namespace {

// A case gets as many rounds as fit into the budget, within these bounds.
constexpr double budget_ms = 400;
constexpr double fewest_rounds = 5;
constexpr double most_rounds = 101;

class Stopwatch {
public:
    explicit Stopwatch(int flushes) : flushes_(flushes), cache_filler_(flushes > 0 ? flush_bytes() : 0) {}

    float time_ms(const Peer& contender) {
        if (contender.timed_run) {
            CUDA_CHECK(cudaDeviceSynchronize());  // it must have the card to itself
            return contender.timed_run({cache_filler_.bytes(), flushes_});
        }
        // Without this, a small input would stay in the cache from one run to the next. The card is also
        // still busy with it while the host launches the work, so the time that the launch takes is left out.
        for (int flush = 0; flush < flushes_; ++flush) {
            CUDA_CHECK(cudaMemsetAsync(cache_filler_.data(), 1, cache_filler_.bytes()));
        }
        CUDA_CHECK(cudaEventRecord(start_.get()));
        contender.work();
        CUDA_CHECK(cudaEventRecord(stop_.get()));
        CUDA_CHECK(cudaGetLastError());
        CUDA_CHECK(cudaEventSynchronize(stop_.get()));
        float ms = 0;
        CUDA_CHECK(cudaEventElapsedTime(&ms, start_.get(), stop_.get()));
        return ms;
    }

private:
    int flushes_;
    kit::DeviceBuffer<std::byte> cache_filler_;
    kit::Event start_;
    kit::Event stop_;
};

void check_result(const Case& subject) {
    try {
        subject.ours();
        CUDA_CHECK(cudaGetLastError());
        CUDA_CHECK(cudaDeviceSynchronize());
        subject.check();
    } catch (const std::exception& error) {
        throw std::runtime_error("case " + subject.name + ": " + error.what());
    }
}

// Returns each contender's times. Every round starts with another one, so that none always goes first.
std::vector<std::vector<float>> take_turns(const std::vector<Peer>& contenders, int rounds,
                                           Stopwatch& stopwatch) {
    std::vector<std::vector<float>> times(contenders.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t turn = 0; turn < contenders.size(); ++turn) {
            const std::size_t next = (round + turn) % contenders.size();
            times[next].push_back(stopwatch.time_ms(contenders[next]));
        }
    }
    return times;
}

double warm_up_round_ms(const std::vector<Peer>& contenders, Stopwatch& stopwatch) {
    // A first run also loads code and makes handles, so it is the second that tells how long a round takes.
    const auto times = take_turns(contenders, 2, stopwatch);
    return std::accumulate(times.begin(), times.end(), 0.0,
                           [](double sum, const std::vector<float>& own) { return sum + own.back(); });
}

}  // namespace

std::size_t flush_bytes() {
    int device = 0;
    CUDA_CHECK(cudaGetDevice(&device));
    cudaDeviceProp properties{};
    CUDA_CHECK(cudaGetDeviceProperties(&properties, device));
    return std::size_t{2} * properties.l2CacheSize;
}

void Suite::measure(const Case& subject) {
    if (subject.peers.empty() || !subject.check) {
        throw std::invalid_argument("case " + subject.name + " needs a check and at least one peer");
    }
    check_result(subject);

    std::vector<Peer> contenders{{"ours", subject.ours}};
    contenders.insert(contenders.end(), subject.peers.begin(), subject.peers.end());
    Stopwatch stopwatch(subject.flush_cache ? subject.flushes : 0);
    const double rounds =
        std::clamp(budget_ms / warm_up_round_ms(contenders, stopwatch), fewest_rounds, most_rounds);
    const auto times = take_turns(contenders, static_cast<int>(rounds), stopwatch);
    for (std::size_t i = 0; i < subject.peers.size(); ++i) {
        results_.push_back({subject.name, summarise(times[0]), subject.peers[i].name, summarise(times[i + 1]),
                            subject.bytes, subject.flops, subject.precision, subject.edges});
    }
    if (keep_) {
        keep_(results_);
    }
}

}  // namespace bench
