#include <stdexcept>
#include <utility>

#include <bench/torch.hpp>
#include <nlohmann/json.hpp>

namespace bench {
namespace {

using nlohmann::json;

// Every answer is a JSON object. One with the key "error" says what went wrong.
json understand(const std::optional<std::string>& line) {
    if (!line) {
        throw std::runtime_error("the torch peer has ended");
    }
    json answer = json::parse(*line, nullptr, false);
    if (!answer.is_object()) {
        throw std::runtime_error("the torch peer gave an answer that makes no sense: " + *line);
    }
    if (answer.contains("error")) {
        throw std::runtime_error("the torch peer says: " + answer["error"].get<std::string>());
    }
    return answer;
}

json ask(Coprocess& process, const json& request) {
    return understand(process.ask(request.dump()));
}

// `request` picks one of the prepared scripts, or the first if it is empty.
TimedRun timed_run(const std::shared_ptr<Coprocess>& process, json request) {
    return [process, request = std::move(request)](Flush flush) mutable {
        request["flush_bytes"] = flush.bytes;
        request["flushes"] = flush.times;
        return ask(*process, request).at("ms").get<float>();
    };
}

}  // namespace

Torch::Torch() : Torch(std::vector<std::string>{"python3", BENCH_TORCH_PEER}) {}

Torch::Torch(const std::vector<std::string>& command) {
    try {
        process_ = std::make_shared<Coprocess>(command);
        understand(process_->read_line());
    } catch (const std::runtime_error& error) {
        missing_ = error.what();
        process_.reset();
    }
}

Peer Torch::peer(const std::string& expression, const Shapes& inputs) const {
    if (!process_) {
        throw std::runtime_error(missing_);
    }
    ask(*process_, {{"expression", expression}, {"inputs", inputs}});
    return {"torch", nullptr, timed_run(process_, json::object())};
}

std::vector<Peer> Torch::peers(const std::vector<Tensor>& inputs, const std::vector<Script>& scripts) const {
    if (!process_) {
        throw std::runtime_error(missing_);
    }
    json request{{"tensors", json::object()}, {"scripts", json::array()}};
    for (const Tensor& input : inputs) {
        request["tensors"][input.name] = {{"shape", input.shape}, {"dtype", input.dtype}};
    }
    std::vector<Peer> result;
    for (const Script& script : scripts) {
        request["scripts"].push_back({{"expression", script.expression}, {"setup", script.setup}});
        result.push_back({script.name, nullptr, timed_run(process_, {{"script", result.size()}})});
    }
    ask(*process_, request);
    return result;
}

}  // namespace bench
