// Where a lesson can run on this machine. Decided each time a command runs, never when the course is
// configured.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "course/course.hpp"

namespace steps {

// What --gpu and --sim ask for.
enum class Preference : std::uint8_t { automatic, gpu, sim };

// Why something cannot run.
struct Obstacle {
    std::string reason;
    bool requested = false;   // STEPS_SKIP asked for it
    bool other_card = false;  // the card works, but the code is for another kind
};

// The first of `labels` that STEPS_SKIP names, as an obstacle.
std::optional<Obstacle> skipped_by_request(const Strings& labels);

// Why code with these labels cannot run on a card here. Every way to a GPU leads through this.
std::optional<Obstacle> gpu_obstacle(const Course& course, const Strings& labels);

// The same for a lesson, which may need a newer card than the course does.
std::optional<Obstacle> card_obstacle(const Course& course, const Lesson& lesson);

// Why this version of the lesson cannot be built for the backend, or cannot run on it.
std::optional<Obstacle> obstacle(const Course& course, const Lesson& lesson, const Variant& variant,
                                 Backend backend);

// Why a card that runs the lesson cannot run the kernels of its further/ folder.
std::optional<Obstacle> further_obstacle(const Lesson& lesson);

// The GPU if it can be used, or else the simulator. Throws an Error with exit_skipped if there is no choice
// left.
Backend choose_backend(const Course& course, const Lesson& lesson, const Variant& variant,
                       Preference preference);

// "on the CPU", "in the simulator", or "on the GPU".
std::string place_of(Backend backend);

}  // namespace steps
