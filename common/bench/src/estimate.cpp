// The harness of a benchmark that is built for an estimating run of the simulator. It runs each case once,
// and writes which launches belong to it. It times nothing, runs no peer, and checks nothing, since only a
// sample of each launch is run.
//
// Usage: PROGRAM OUT.json [CASE...]
#include <algorithm>
#include <fstream>
#include <iostream>
#include <stdexcept>

#include <bench/bench.hpp>
#include <bench/torch.hpp>
#include <kit/error.hpp>
#include <kit/program.hpp>
#include <nlohmann/json.hpp>
#include <sim/record.hpp>

namespace bench {
namespace {

struct Request {
    std::vector<std::string> only;  // the names of the cases to run; all, if there are none
    nlohmann::json cases = nlohmann::json::array();
};

Request& request() {
    static Request the_request;
    return the_request;
}

// What a memset or a copy within the device reads and writes. Anything else is 0.
std::size_t bytes_moved(const sim::Operation& operation) {
    if (operation.kind == sim::Kind::copy && operation.direction != sim::Direction::device_to_device) {
        std::cerr << "note: the time of copies to and from the host is left out\n";
        return 0;
    }
    if (operation.kind == sim::Kind::copy) {
        return 2 * operation.bytes;
    }
    return operation.kind == sim::Kind::memset ? operation.bytes : 0;
}

}  // namespace

std::size_t flush_bytes() {
    return 0;
}

// The runner works out the time of a copy from the card's figures.
Peer copy_peer(std::size_t /*bytes*/) {
    return {"copy", nullptr};
}

Torch::Torch() : missing_("the simulator does not run it") {}

Peer Torch::peer(const std::string& /*expression*/, const Shapes& /*inputs*/) const {
    throw std::runtime_error("there is no PyTorch: " + missing_);
}

std::vector<Peer> Torch::peers(const std::vector<Tensor>& /*inputs*/,
                               const std::vector<Script>& /*scripts*/) const {
    throw std::runtime_error("there is no PyTorch: " + missing_);
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the other harness needs the object
void Suite::measure(const Case& subject) {
    const std::vector<std::string>& only = request().only;
    if (!only.empty() && std::find(only.begin(), only.end(), subject.name) == only.end()) {
        return;
    }
    for (const Peer& peer : subject.peers) {
        if (peer.name != "copy") {
            std::cerr << "note: the peer " << peer.name << " is left out: the simulator does not run it\n";
        }
    }
    std::cerr << "case: " << subject.name << "\n";
    const sim::Record before = sim::record();
    subject.ours();
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());
    const sim::Record after = sim::record();

    std::vector<std::size_t> moved;
    for (std::size_t i = before.operations.size(); i < after.operations.size(); ++i) {
        if (const std::size_t bytes = bytes_moved(after.operations[i]); bytes > 0) {
            moved.push_back(bytes);
        }
    }
    request().cases.push_back({{"case", subject.name},
                               {"bytes", subject.bytes},
                               {"flops", subject.flops},
                               {"precision", subject.precision},
                               {"moved_bytes", moved},
                               {"first_launch", before.launches().size()},
                               {"end_launch", after.launches().size()}});
}

// The linker prefers the definition of a further/bench.cu, where there is one.
[[gnu::weak]] void run_further(Suite& /*suite*/) {}

}  // namespace bench

int main(int argc, char** argv) {
    if (argc < 2) {
        std::cerr << "usage: " << argv[0] << " OUT.json [CASE...]\n";
        return 2;
    }
    return kit::run([&] {
        bench::request().only.assign(argv + 2, argv + argc);
        bench::Suite suite;
        bench::run(suite);
        bench::run_further(suite);
        if (!(std::ofstream(argv[1]) << bench::request().cases << std::flush)) {
            throw std::runtime_error(std::string("cannot write ") + argv[1]);
        }
    });
}
