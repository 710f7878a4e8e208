// Continues a prompt, or holds a conversation, with a model whose every kernel is yours.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <stdexcept>
#include <string>

#include <kit/options.hpp>
#include <kit/program.hpp>
#include <llm/weights.hpp>

#include "generated.hpp"
#include "kv_cache.hpp"
#include "talk.hpp"

// A chat takes memory for its whole context at once, and some models allow more than a card could hold.
constexpr int usual_chat_context = 8192;

struct Flags {
    std::optional<std::string> model;
    std::optional<std::string> shape;
    std::optional<std::string> weights;
    std::optional<std::string> prompt;
    std::optional<std::string> system;
    bool chat = false;
    int tokens = 128;
    int context = 0;
    double temperature = 0;
    int top_k = 0;
    double top_p = 1;
    int seed = 0;
    int logits = 0;
};

static std::optional<int> parse(int argc, char** argv, Flags& flags) {
    return kit::parse_options(
        argc, argv, "Runs a language model on the kernels of part 5.",
        {{"--model", &flags.model, "a model's folder, from ./steps model; else a tiny generated model runs"},
         {"--shape", &flags.shape, "135m or 1.7b: random weights in a real model's shape, to time it"},
         {"--weights", &flags.weights, "bf16 (the default), int8 or int4"},
         {"--prompt", &flags.prompt, "the text to continue, or a chat's first question"},
         {"--chat", &flags.chat, "answer each line of standard input"},
         {"--system", &flags.system, "a chat's system message, in place of the model's own"},
         {"--tokens", &flags.tokens, "the most tokens of an answer"},
         {"--context", &flags.context,
          "the most tokens in all; 0 is the model's limit, in a chat up to 8192"},
         {"--temperature", &flags.temperature, "0 always takes the likeliest token, and 1 draws by the odds"},
         {"--top-k", &flags.top_k, "draw only among so many of the likeliest tokens; 0 is all"},
         {"--top-p", &flags.top_p, "draw only among the likeliest, which have this share of the odds"},
         {"--seed", &flags.seed, "the same seed draws the same text"},
         {"--logits", &flags.logits, "show so many of the largest logits at each draw"}});
}

// What is wrong with the flags, or nothing.
static std::optional<std::string> fault_in(const Flags& flags) {
    if (flags.model == "") {
        return "--model is empty. It takes the folder that ./steps model prints";
    }
    if (flags.shape && flags.shape != "135m" && flags.shape != "1.7b") {
        return "--shape must be 135m or 1.7b, not '" + *flags.shape + "'";
    }
    if (flags.shape && flags.model) {
        return "--shape stands in for a model, so give only one of --shape and --model";
    }
    if (flags.weights && flags.weights != "bf16" && flags.weights != "int8" && flags.weights != "int4") {
        return "--weights must be bf16, int8 or int4, not '" + *flags.weights + "'";
    }
    if (flags.prompt == "") {
        return "--prompt is empty. A model needs at least one token to start from";
    }
    if (flags.system && !flags.chat) {
        return "--system is a part of a conversation, so it needs --chat";
    }
    if (flags.top_p > 1) {
        return "--top-p is a share, so it must be at most 1";
    }
    return std::nullopt;
}

static llm::Config config_for(const Flags& flags) {
    if (flags.model) {
        return llm::read_config(*flags.model);
    }
    if (flags.shape) {
        return flags.shape == "135m" ? smollm2_135m() : smollm2_1_7b();
    }
    return tiny_config();
}

static TensorSource tensors_for(const Flags& flags, const llm::Config& config) {
    if (!flags.model) {
        return flags.shape ? generated_tensors(1) : alphabet_tensors();
    }
    const llm::Weights files(*flags.model,
                             config);  // it holds each tensor to the shape that the config gives
    return [files](const std::string& name, int /*rows*/, int /*cols*/) { return files.read<bf16>(name); };
}

static Setup setup_for(const Flags& flags) {
    const llm::Config config = config_for(flags);
    if (config.head_size > largest_head_size) {
        throw std::runtime_error("the model's heads have " + std::to_string(config.head_size) +
                                 " numbers, and lesson 36 takes at most " +
                                 std::to_string(largest_head_size));
    }
    if (flags.context > config.context) {
        throw std::runtime_error("--context is " + std::to_string(flags.context) +
                                 ", but this model's limit is " + std::to_string(config.context));
    }
    const int usual_context = flags.chat ? std::min(config.context, usual_chat_context) : config.context;
    const Precision precision = flags.weights == "int8"   ? Precision::int8
                                : flags.weights == "int4" ? Precision::int4
                                                          : Precision::bfloat16;
    return {config,
            tensors_for(flags, config),
            flags.model ? llm::Tokenizer(*flags.model, config.vocabulary) : llm::Tokenizer::of_bytes(),
            precision,
            {static_cast<float>(flags.temperature), flags.top_k, static_cast<float>(flags.top_p),
             static_cast<std::uint64_t>(flags.seed)},
            flags.tokens,
            flags.context > 0 ? flags.context : usual_context,
            flags.logits};
}

static int run(const Flags& flags) {
    const Setup setup = setup_for(flags);
    if (!flags.model) {
        std::fputs(flags.shape ? "These weights are random, so the text means nothing.\n"
                               : "With no --model, this is a tiny model that knows only the alphabet.\n",
                   stderr);
    }
    if (flags.temperature == 0 && (flags.top_k > 0 || flags.top_p < 1 || flags.seed > 0)) {
        std::fputs("--top-k, --top-p and --seed change nothing until --temperature is above 0.\n", stderr);
    }
    if (!flags.chat) {
        continue_prompt(setup, flags.prompt.value_or(flags.model ? "Once upon a time" : "abc"));
        return 0;
    }
    const llm::ChatTemplate layout =
        flags.model ? llm::ChatTemplate(*flags.model, setup.tokenizer) : llm::ChatTemplate(setup.tokenizer);
    return chat(setup, layout, flags.system.value_or(""), flags.prompt) ? 0 : 1;
}

int main(int argc, char** argv) {
    Flags flags;
    if (const std::optional<int> exit_code = parse(argc, argv, flags)) {
        return *exit_code;
    }
    if (const std::optional<std::string> fault = fault_in(flags)) {
        std::fprintf(stderr, "error: %s\n", fault->c_str());
        return 2;
    }
    return kit::run([&] { return run(flags); });
}
