#include "talk.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <numeric>
#include <stdexcept>
#include <utility>
#include <vector>

#include <kit/device.hpp>
#include <kit/memory.hpp>
#include <llm/error.hpp>

#include "prediction.hpp"
#include "writer.hpp"

static std::string megabytes(double bytes) {
    return std::to_string(std::llround(bytes / 1e6)) + " MB";
}

static void require_memory(const Setup& setup, int capacity) {
    const double weights = model_bytes(setup.config, setup.precision);
    const double cache = cache_bytes(setup.config, capacity);
    const auto free = static_cast<double>(kit::free_memory());
    if (weights + cache > free) {
        const char* advice = weights < free                       ? "Give a smaller --context"
                             : setup.precision != Precision::int4 ? "Try --weights int8 or int4"
                                                                  : "Try a smaller model";
        throw std::runtime_error("the weights take " + megabytes(weights) + " and the cache for " +
                                 std::to_string(capacity) + " tokens " + megabytes(cache) + ", but the " +
                                 (kit::simulated() ? "simulator" : "GPU") + " has only " + megabytes(free) +
                                 " of memory free. " + advice);
    }
}

static void require_room(const Setup& setup, const std::string& what, std::size_t tokens) {
    if (tokens >= static_cast<std::size_t>(setup.context)) {
        const std::string most = std::to_string(setup.config.context);
        throw std::runtime_error(
            what + " has " + std::to_string(tokens) +
            " tokens, which leaves no room for an answer in a context of " + std::to_string(setup.context) +
            (setup.context < setup.config.context ? ". --context can be up to " + most : ""));
    }
}

// The simulator gains nothing by running ahead, and each step overwrites the logits of the one before.
static int burst_for(const Setup& setup) {
    return kit::simulated() || setup.shown_logits > 0 ? 1 : 8;
}

static void print(const std::string& text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw std::runtime_error("cannot write to standard output");
    }
}

// "drew 7 from 7=12.5 301=11.25": the largest logits, each after its token.
static void show_logits(int drawn, const std::vector<float>& logits, int count) {
    std::vector<int> tokens(logits.size());
    std::iota(tokens.begin(), tokens.end(), 0);
    const auto last = tokens.begin() + std::min(count, static_cast<int>(tokens.size()));
    std::partial_sort(tokens.begin(), last, tokens.end(),
                      [&](int a, int b) { return logits[a] > logits[b]; });
    std::string line = "drew " + std::to_string(drawn) + " from";
    for (auto token = tokens.begin(); token != last; ++token) {
        line += " " + std::to_string(*token) + "=" + std::to_string(logits[*token]);
    }
    std::fprintf(stderr, "\n%s\n", line.c_str());  // on a terminal, the text has left its line open
}

// Writes until the model draws an end token, or a limit is reached. `end_of_turn` is one more end token.
static void answer(const Setup& setup, Writer& writer, std::optional<int> end_of_turn) {
    const auto start = std::chrono::steady_clock::now();
    llm::Detokenizer text(setup.tokenizer);
    int draws = 0;
    bool ended = false;
    while (!ended && draws < setup.most_tokens && !writer.is_full()) {
        const int token = writer.next();
        ++draws;
        if (setup.shown_logits > 0) {
            show_logits(token, writer.logits(), setup.shown_logits);
        }
        ended = setup.config.is_end(token) || token == end_of_turn;
        if (ended) {
            writer.take_back();
        } else {
            print(text.add(token));
        }
    }
    print(text.finish() + "\n");

    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    const char* ending = ended                        ? "the end token"
                         : draws == setup.most_tokens ? "the limit of --tokens"
                                                      : "the end of the context";
    std::fprintf(stderr, "[Stopped at %s. Tokens: %d, at %.1f a second%s]\n", ending, draws,
                 draws / time.count(), kit::simulated() ? " on the CPU" : "");
}

void continue_prompt(const Setup& setup, const std::string& prompt) {
    const std::vector<int> tokens = setup.tokenizer.encode(prompt);
    if (tokens.empty()) {
        throw std::runtime_error("the model has no token for any part of the prompt");
    }
    require_room(setup, "the prompt", tokens.size());
    const int given = static_cast<int>(tokens.size());
    const int capacity = given + std::min(setup.most_tokens, setup.context - given);
    require_memory(setup, capacity);

    const Model model(setup.config, setup.tensors, setup.precision);
    {
        Writer writer(model.weights(), capacity, setup.sampling, burst_for(setup));
        writer.append(tokens);
        print(prompt);
        answer(setup, writer, std::nullopt);
    }
    if (!kit::simulated()) {
        predict_and_measure(model.weights(), step_bytes(setup.config, setup.precision), setup.sampling);
    }
}

// The next line that is not blank, or nothing at the end of the input.
static std::optional<std::string> read_question() {
    std::string line;
    while (line.find_first_not_of(" \t\r") == std::string::npos) {
        if (isatty(STDIN_FILENO) != 0) {
            std::fputs("> ", stderr);
        }
        if (!std::getline(std::cin, line)) {
            return std::nullopt;
        }
    }
    return line.substr(0, line.find_last_not_of('\r') + 1);
}

// The cache lasts from turn to turn, so the model reads each token of the conversation only once.
bool chat(const Setup& setup, const llm::ChatTemplate& layout, const std::string& system,
          std::optional<std::string> first) {
    require_memory(setup, setup.context);
    std::vector<int> unread = layout.opening(system);
    require_room(setup, "the system message", unread.size());
    if (isatty(STDIN_FILENO) != 0) {
        std::fputs("Type a line, and press Enter. Ctrl-D ends the conversation.\n", stderr);
    }

    std::optional<Model> model;  // loaded only once a question is known to fit
    std::optional<Writer> writer;
    bool all_valid = true;
    for (auto line = first ? std::move(first) : read_question(); line; line = read_question()) {
        try {
            const std::vector<int> question = layout.question(*line);
            unread.insert(unread.end(), question.begin(), question.end());
        } catch (const llm::Error& error) {
            std::fprintf(stderr, "error: that line is left out: %s\n", error.what());
            all_valid = false;
            continue;
        }
        require_room(setup, "the conversation", (writer ? writer->length() : 0) + unread.size());
        if (!writer) {
            model.emplace(setup.config, setup.tensors, setup.precision);
            writer.emplace(model->weights(), setup.context, setup.sampling, burst_for(setup));
        }
        writer->append(unread);
        answer(setup, *writer, layout.end_token());
        unread = layout.closing();
    }
    return all_valid;
}
