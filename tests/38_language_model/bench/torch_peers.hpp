// transformers_peer.py as a peer, for each shape that has room for it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <future>
#include <iomanip>
#include <iostream>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>

#include <bench/sizes.hpp>
#include <bench/torch.hpp>

#include "workload.hpp"

// One graph holds all the tokens of a run, so none of Python's time is counted.
inline std::string torch_setup(const llm::Config& config) {
    const std::string this_folder = std::filesystem::path(__FILE__).parent_path();
    std::ostringstream python;
    python << "import sys\n"
           << "sys.dont_write_bytecode = True\n"
           << "sys.path.insert(0, " << std::quoted(this_folder) << ")\n"
           << "from transformers_peer import Decoder\n"
           << "decoder = Decoder(" << prompt_tokens << ", " << cache_capacity << ", 'cuda'"
           << ", num_hidden_layers=" << config.layers << ", hidden_size=" << config.width
           << ", intermediate_size=" << config.mlp_width << ", num_attention_heads=" << config.query_heads
           << ", num_key_value_heads=" << config.key_heads << ", head_dim=" << config.head_size
           << ", vocab_size=" << config.vocabulary << ", tie_word_embeddings=True)\n"
           << "replay = graphed(lambda: decoder.generate(" << timed_tokens << "))\n";
    return python.str();
}

// torch.compile takes a minute or so, on one core for the most part. So the shapes compile at the same time,
// each in a Python of its own.
inline std::map<std::string, bench::Peer> start_torch_peers() {
    constexpr std::size_t for_pytorch_itself = std::size_t{1} << 30;
    std::map<std::string, std::future<bench::Peer>> starting;
    for (const Shape& shape : timed_shapes()) {
        // The weights are there three times: ours, PyTorch's, and the arrays of the peer `copy`.
        const auto bytes = static_cast<std::size_t>(3 * model_bytes(shape.config, Precision::bfloat16));
        if (bench::has_room_for(shape.name + " beside torch", bytes + 2 * for_pytorch_itself)) {
            starting[shape.name] = std::async(std::launch::async, [setup = torch_setup(shape.config)] {
                return bench::Torch().peers({}, {{"torch", "replay()", setup}}).front();
            });
        }
    }
    std::map<std::string, bench::Peer> peers;
    for (auto& [name, peer] : starting) {
        try {
            peers.emplace(name, peer.get());
        } catch (const std::runtime_error& error) {
            std::cerr << "note: " << name << " is timed without the peer torch: " << error.what() << "\n";
        }
    }
    return peers;
}

// By the name of the shape. They start at the first call, and serve the further steps too.
inline const std::map<std::string, bench::Peer>& torch_peers() {
    static const std::map<std::string, bench::Peer> peers = start_torch_peers();
    return peers;
}
