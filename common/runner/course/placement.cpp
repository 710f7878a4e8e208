#include "course/placement.hpp"

#include <fmt/format.h>

#include "system/error.hpp"
#include "system/gpu.hpp"

namespace steps {
namespace {

std::optional<Obstacle> unless_empty(const std::string& reason) {
    return reason.empty() ? std::nullopt : std::optional(Obstacle{reason});
}

}  // namespace

std::optional<Obstacle> skipped_by_request(const Strings& labels) {
    for (const std::string& label : split(replaced(environment("STEPS_SKIP"), " ", ","), ',')) {
        if (has(labels, label)) {
            return Obstacle{"left out by STEPS_SKIP=" + label, true};
        }
    }
    return std::nullopt;
}

std::optional<Obstacle> gpu_obstacle(const Course& course, const Strings& labels) {
    if (std::optional<Obstacle> request = skipped_by_request(labels)) {
        return request;
    }
    if (!course.cuda_missing.empty()) {
        return Obstacle{course.cuda_missing};
    }
    return unless_empty(why_unusable(first_gpu(), course.cuda_version));
}

std::optional<Obstacle> card_obstacle(const Course& course, const Lesson& lesson) {
    std::optional<Obstacle> found = gpu_obstacle(course, lesson.labels);
    if (!found && first_gpu().capability < lesson.needs_sm) {
        found = Obstacle{fmt::format("{} needs sm_{} or later, and the {} is sm_{}", lesson.name,
                                     lesson.needs_sm, first_gpu().name, first_gpu().capability)};
        found->other_card = true;
    }
    return found;
}

std::optional<Obstacle> obstacle(const Course& course, const Lesson& lesson, const Variant& variant,
                                 Backend backend) {
    if (!lesson.left_out.empty()) {
        return Obstacle{lesson.left_out};
    }
    if (!variant.is_student() && !lesson.has_solution) {
        return Obstacle{"this copy of the course has no solution of " + lesson.name};
    }
    if (backend == Backend::gpu) {
        return card_obstacle(course, lesson);
    }
    if (lesson.hardware == Hardware::gpu) {
        return Obstacle{lesson.name + " needs a GPU, and does not run in the simulator"};
    }
    return backend == Backend::sim ? unless_empty(course.simulator_missing) : std::nullopt;
}

std::optional<Obstacle> further_obstacle(const Lesson& lesson) {
    constexpr int hopper = 90;
    const Gpu& gpu = first_gpu();
    if (!lesson.further_needs_sm_90a || gpu.capability == hopper) {
        return std::nullopt;
    }
    Obstacle found{fmt::format("the kernels in further/sm_90a of {} run on sm_{} alone, and the {} is sm_{}",
                               lesson.name, hopper, gpu.name, gpu.capability)};
    found.other_card = true;
    return found;
}

Backend choose_backend(const Course& course, const Lesson& lesson, const Variant& variant,
                       Preference preference) {
    std::vector<Backend> candidates{lesson.humblest_backend()};
    if (lesson.hardware != Hardware::cpu && preference != Preference::automatic) {
        candidates = {preference == Preference::gpu ? Backend::gpu : lesson.stand_in()};
    } else if (lesson.hardware == Hardware::any) {
        candidates = {Backend::gpu, lesson.stand_in()};
    }
    Strings reasons;
    for (const Backend backend : candidates) {
        const std::optional<Obstacle> in_the_way = obstacle(course, lesson, variant, backend);
        if (!in_the_way) {
            return backend;
        }
        if (!has(reasons, in_the_way->reason)) {
            reasons.push_back(in_the_way->reason);
        }
    }
    throw Error(joined(reasons, ", and "), exit_skipped);
}

std::string place_of(Backend backend) {
    if (backend == Backend::cpu) {
        return "on the CPU";
    }
    return backend == Backend::sim ? "in the simulator" : "on the GPU";
}

}  // namespace steps
