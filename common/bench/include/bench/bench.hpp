// Times a solution beside its peers. A benchmark defines bench::run(), and the harness supplies main().
//
// `./steps bench --estimate` builds the same benchmark for the simulator, with BENCH_ESTIMATE defined.
// Nothing is checked there and no peer is run, and code that calls a library of NVIDIA's must be left out.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace bench {

// Puts work into the default stream, or into streams that the default stream waits for. It should not wait
// for that work itself, or the host's wake-up is timed too.
using Work = std::function<void()>;

// What goes into the stream before a run's first event: `times` writes of a buffer of `bytes`.
struct Flush {
    std::size_t bytes = 0;
    int times = 0;
};

// The size of that buffer: twice the L2 cache.
std::size_t flush_bytes();

// Flushes the cache as asked, does one run, and returns its milliseconds.
using TimedRun = std::function<float(Flush)>;

struct Peer {
    std::string name;  // such as copy, cublas, cub, stream, torch or starter
    Work work;
    TimedRun timed_run = nullptr;  // in place of `work`, for a peer that our events cannot see
};

// A device-to-device copy that moves `bytes` in all: it reads one half and writes the other.
Peer copy_peer(std::size_t bytes);

struct Case {
    std::string name;
    Work ours;
    std::function<void()> check;  // called after exactly one run of `ours`; throws if the result is wrong
    std::vector<Peer> peers;
    std::size_t bytes = 0;    // the least that one run must read and write; 0 leaves it out of the results
    double flops = 0;         // the floating-point operations of one run; likewise
    bool flush_cache = true;  // off where launches are what is timed: a flush would hide their cost
    int flushes = 1;  // more keep the card busy for longer, where the host is slow to reach the launch
    const char* precision = "";  // of the inputs, such as fp32 or fp16; a roofline has a roof for each
    std::size_t edges = 0;       // of a graph, that one run must follow; 0 leaves them out of the results
};

struct Timing {
    double ms = 0;      // the median
    double spread = 0;  // the distance between the quartiles, as a share of the median
    int runs = 0;
};

Timing summarise(std::vector<float> milliseconds);

// One for each pair of a case and a peer.
struct Result {
    std::string name;
    Timing ours;
    std::string peer_name;
    Timing peer;
    std::size_t bytes = 0;
    double flops = 0;
    const char* precision = "";
    std::size_t edges = 0;
};

class Suite {
public:
    using Keeper = std::function<void(const std::vector<Result>&)>;

    Suite() = default;
    // After each case `keep` gets all results so far, so that they outlive a later case that crashes or
    // hangs.
    explicit Suite(Keeper keep) : keep_(std::move(keep)) {}

    // Checks our result and warms everything up. Then ours and the peers take turns, so that a change in the
    // card's clock or temperature falls on all alike. Unless the case says otherwise, every run starts with
    // the L2 cache flushed.
    void measure(const Case& subject);

    [[nodiscard]] const std::vector<Result>& results() const { return results_; }

private:
    std::vector<Result> results_;
    Keeper keep_;
};

// {"device": ..., "results": [{"case", "ms", "peer", "peer_ms", ...}]}
std::string to_json(const std::string& device, const std::vector<Result>& results);

// Each benchmark defines this.
void run(Suite& suite);

// A further/bench.cu defines this. It runs after run(), in the benchmark of the solution alone.
void run_further(Suite& suite);

}  // namespace bench
