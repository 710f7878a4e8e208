#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include <check/catch.hpp>
#include <check/launches.hpp>
#include <sim/record.hpp>

#include "replaying.hpp"

namespace {

llm::Config one_layer() {
    llm::Config config = tiny_config();
    config.layers = 1;
    return config;
}

void require_only_graph_launches(const sim::Record& record, std::uint64_t steps) {
    std::uint64_t calls = 0;
    std::string others;
    for (const auto& [name, count] : record.calls) {
        if (name == "cudaGetLastError" || name == "cudaPeekAtLastError") {
            continue;
        }
        calls += count;
        others += name == "cudaGraphLaunch" ? "" : "\nrun_steps() calls " + name + ".";
    }
    const double each = static_cast<double>(calls) / static_cast<double>(steps);
    check::require(calls <= steps && others.empty(),
                   "the values are right, but the simulator counted " + check::number(each) +
                       " calls of CUDA a token. The budget is 1, the launch of the graph." + others +
                       "\n  hint: what does the next step need that is not on the device already?",
                   {"too many calls of CUDA a token", "", 0, check::Count{"calls of CUDA a token", each, 1}});
}

void require_device_alone(const sim::Operation& operation) {
    const bool is_copy = operation.kind == sim::Kind::copy;
    const sim::SourceLine where = sim::issued_at(operation);
    check::require(operation.kind != sim::Kind::host_function &&
                       (!is_copy || operation.direction == sim::Direction::device_to_device),
                   "the values are right, but the host has a part in the graph.\n" + check::place_of(where) +
                       ": this line " +
                       (is_copy ? "copies to or from the host." : "runs a function on the host."),
                   check::wrong_way_at(where));
}

}  // namespace

TEST_CASE("a token costs the host one launch of a graph") {
    const int steps = 2;
    const Trial trial(one_layer(), steps);
    sim::clear_record();
    const StepGraph drawing = require_captured(trial, greedy);
    auto calls = sim::record().calls;
    check::require(
        calls["cudaGraphDestroy"] >= calls["cudaStreamEndCapture"],
        "capture_step() leaves a captured graph behind. The executable does not need it: destroy it.");

    sim::clear_record();
    run_steps(drawing.get(), steps, trial.stream.get());
    const sim::Record record = sim::record();
    require_only_graph_launches(record, steps);
    std::for_each(record.operations.begin(), record.operations.end(), require_device_alone);
    for (const sim::Operation& launch : record.launches()) {
        check::require(launch.stream != 0,
                       "run_steps() launches the graph in the default stream, not in `stream`.",
                       check::wrong_way);
    }
}

TEST_CASE("a step within the prompt makes no logits") {
    const Trial trial(one_layer(), 1);
    const StepGraph reading = require_captured(trial, std::nullopt);
    run_steps(reading.get(), 1, trial.stream.get());
    const std::vector<float> logits = trial.sequence.logits();
    check::require(std::all_of(logits.begin(), logits.end(), [](float x) { return std::isnan(x); }),
                   "the values are right, but a step with no sampling makes logits, which nobody reads.\n"
                   "  hint: the head is the largest matrix of the model. Which steps need it?",
                   check::wrong_way);
}
