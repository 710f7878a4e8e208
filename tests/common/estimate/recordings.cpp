#include "recordings.hpp"

#include <fmt/format.h>

#include <cmath>

#include "accuracy.hpp"
#include "course/resources.hpp"
#include "sim/simulation.hpp"
#include "system/error.hpp"
#include "system/terminal.hpp"
#include "workload/benchmark.hpp"
#include "workload/case_estimate.hpp"

namespace steps::evidence {
namespace {

fs::path recorded_file(const Course& course, const std::string& set, const std::string& name) {
    return course.root / home / "recorded" / set / (name + ".json");
}

std::vector<Lesson> estimated_lessons(const Course& course) {
    std::vector<Lesson> lessons;
    for (const Lesson& lesson : course.lessons) {
        if (!has(course.own_lessons, lesson.name) &&
            !estimate_obstacle(course, lesson, Variant::solution())) {
            lessons.push_back(lesson);
        }
    }
    return lessons;
}

std::vector<fs::path> programs_of(const Course& course, const std::string& set) {
    std::vector<fs::path> files;
    for (const fs::path& file : entries_of(course.root / home / set)) {
        if (file.extension() == ".cu") {
            files.push_back(file);
        }
    }
    return files;
}

Recording record_program(const Course& course, const fs::path& file) {
    const estimate::CardModel card = estimate::load_card(course.root, usual_card);
    Simulation simulation;
    simulation.files = {file};
    simulation.estimated_architecture = static_cast<int>(card.architecture);
    simulation.include_folders = {course.root / home, course.root / "common/kit/include"};
    simulation.nvcc_flags = {"-std=c++17", "-I" + simulation.include_folders[0]};
    const TemporaryFolder folder;
    const SecondOpinion opinion = ask_nvcc(course, simulation, folder.path());
    if (opinion.reports.empty()) {
        throw Error("a recording needs nvcc's report. " + course.cuda_missing + joined(opinion.notes, "\n"));
    }
    Command command({compile_for_simulator(course, simulation, folder.path())});
    command.streams = Streams::separate;
    command.environment["CUDASIM_CARD"] = estimate::simulator_setting(card);
    command.environment["CUDASIM_WORK"] = folder.path() / "work.json";
    const auto run = [&](const std::string& reports) {
        hand_over_reports(reports, folder.path(), command);
        const ProcessResult result = run_process(command);
        if (!result.succeeded()) {
            throw Error(fmt::format("{}{} {}", result.errors, file.string(), result.how_it_ended()));
        }
        return parse_named_launches(lines_of(result.output), read_file(folder.path() / "work.json"));
    };
    return {key_of_sources({file}), run(opinion.reports), run("")};
}

void keep(const fs::path& file, const Recording& recording) {
    fs::create_directories(file.parent_path());
    write_file(file, recording_text(recording, false));
    note("Wrote " + file.string());
}

}  // namespace

void record(const Course& course, const Strings& names) {
    bool found = false;
    const auto is_wanted = [&](const std::string& set, const Strings& its_names) {
        bool wanted = has(names, set) || (names.empty() && set != development);
        for (const std::string& name : its_names) {
            wanted = wanted || has(names, name);
        }
        found = found || wanted;
        return wanted;
    };
    for (const Lesson& lesson : estimated_lessons(course)) {
        if (is_wanted(ladders, {lesson.name, lesson.number()})) {
            const Recording recording = record_benchmark(course, lesson, Reach::ladder);
            keep(recorded_file(course, ladders, lesson.name), recording);
            keep_solution_recording(course, lesson, recording);
        }
    }
    for (const std::string set : {held_out, development}) {
        for (const fs::path& file : programs_of(course, set)) {
            if (is_wanted(set, {set / file.stem()})) {
                keep(recorded_file(course, set, file.stem()), record_program(course, file));
            }
        }
    }
    if (!found) {
        throw Error("there is nothing to record by the name of " + joined(names, " or "), exit_usage);
    }
}

Strings stale_recordings(const Course& course) {
    const auto is_stale = [](const fs::path& file, const std::string& key) {
        return !fs::exists(file) || read_recording(file).key != key;
    };
    Strings stale;
    for (const Lesson& lesson : estimated_lessons(course)) {
        const std::string key = solution_key(course, lesson);
        if (is_stale(recorded_file(course, ladders, lesson.name), key) ||
            is_stale(solution_recording_file(course, lesson), key)) {
            stale.push_back(lesson.number());
        }
    }
    for (const fs::path& file : programs_of(course, held_out)) {
        if (is_stale(recorded_file(course, held_out, file.stem()), key_of_sources({file}))) {
            stale.push_back(held_out / file.stem());
        }
    }
    return stale;
}

Strings changed_cases(const Course& course, const std::string& name) {
    // Another version of g++ counts a few instructions more or fewer.
    constexpr double tolerance = 0.15;
    const Lesson& lesson = course.find(name);
    if (const std::optional<Obstacle> in_the_way = estimate_obstacle(course, lesson, Variant::solution())) {
        throw Error(in_the_way->reason, exit_skipped);
    }
    Course without_nvcc = course;
    without_nvcc.cuda_missing = "it is not asked";
    const estimate::CardModel card = estimate::load_card(course.root, usual_card);
    const Workload now =
        SimulatedBenchmark(without_nvcc, lesson, Variant::solution(), card, Reach::ladder).run();
    const Workload then = read_recording(recorded_file(course, ladders, lesson.name)).without_nvcc;
    if (names_of(now) != names_of(then)) {
        return {"the benchmark has other cases"};
    }
    Strings changed;
    for (std::size_t i = 0; i < now.size(); ++i) {
        const double ratio = estimate_case(now[i], card).ms / estimate_case(then[i], card).ms;
        if (std::abs(ratio - 1) > tolerance) {
            changed.push_back(fmt::format("'{}' comes to {:.2f} of the recorded", now[i].name, ratio));
        }
    }
    return changed;
}

}  // namespace steps::evidence
