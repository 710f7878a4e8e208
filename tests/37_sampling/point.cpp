#include <string>
#include <vector>

#include <check/budget.hpp>
#include <check/capturable.hpp>
#include <check/catch.hpp>
#include <check/teamwork.hpp>
#include <kit/random.hpp>
#include <sim/record.hpp>

#include "draws.hpp"

void require_only_enqueues() {
    for (const Sampling settings : {Sampling{0}, Sampling{1}, Sampling{1, 2, 0.9f}}) {
        Draws draws({1, 2, 3}, settings, 1);
        check::require_capturable(
            draws.situation, [&](cudaStream_t stream) { draws.launch(0, stream); },
            "one kernel can leave its result in scratch memory for the next.");
    }
}

static void require_passes(Sampling settings, double limit, const std::string& hint) {
    const std::vector<float> logits = kit::random_floats(8192, check::seed(), -10, 10);
    Draws draws(logits, settings, 1);
    sim::clear_record();
    draws.launch(0);
    const std::vector<sim::Operation> launches = check::all_launches(sizeof(int));
    check::require(reference_chances(logits, {settings.temperature, settings.top_k})[draws.tokens()[0]] > 0,
                   draws.situation + ", the token is one that should have no chance.", check::wrong_values);
    // By sectors, a number that a whole warp reads counts once, and so do the gaps between scattered ones.
    const auto moved = [](const sim::Counts& counts) {
        return 32 * (counts.global_loads.sectors + counts.global_stores.sectors);
    };
    check::require_within(
        draws.situation, launches,
        {"passes over the logits", moved, static_cast<double>(logits.size() * sizeof(float)), limit, hint});
}

TEST_CASE("a choice takes few passes over the logits") {
    require_passes({0}, 1.5, "a greedy choice needs no cutoff.");
    require_passes({0.8f, 50, 0.9f}, 24, "how many bits of the cutoff does each pass find?");
    require_passes({0.8f, 0, 0.9f}, 24, "how many bits of the cutoff does each pass find?");
}
