// PyTorch as a peer. It runs in a Python process of its own, torch_peer.py, and times itself there.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <bench/bench.hpp>
#include <bench/coprocess.hpp>

namespace bench {

class Torch {
public:
    using Shapes = std::map<std::string, std::vector<std::int64_t>>;

    // Its elements are random, between -1 and 1.
    struct Tensor {
        std::string name;
        std::vector<std::int64_t> shape;
        std::string dtype = "float32";  // as PyTorch names it: float32, float16 or bfloat16
    };

    // Both pieces of Python see the tensors, `torch`, `F` (torch.nn.functional) and `graphed(function)`,
    // which captures a call of the function in a CUDA graph and returns a function that replays it.
    struct Script {
        std::string name;        // of the peer, such as torch, flash or cudnn
        std::string expression;  // what is timed
        std::string setup = {};  // statements that run once, before it
    };

    // Enough to keep the card busy until Python has launched its work. Give them to Case::flushes.
    static constexpr int flushes = 16;

    // Starts the python3 on PATH, or another program that speaks for it.
    Torch();
    explicit Torch(const std::vector<std::string>& command);

    // Why there is no PyTorch to compare with; empty if there is.
    [[nodiscard]] const std::string& missing() const { return missing_; }

    // Times a Python expression, such as "x + y", of random tensors with these names and shapes. They take
    // the place of the last peer's, so use one peer at a time. Throws std::runtime_error if PyTorch fails.
    [[nodiscard]] Peer peer(const std::string& expression, const Shapes& inputs) const;

    // The same for several scripts, which share the tensors and can be the peers of one case.
    [[nodiscard]] std::vector<Peer> peers(const std::vector<Tensor>& inputs,
                                          const std::vector<Script>& scripts) const;

private:
    std::shared_ptr<Coprocess> process_;
    std::string missing_;
};

}  // namespace bench
