#include "workload/benchmark.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "checking/check_run.hpp"
#include "course/resources.hpp"
#include "sim/simulation.hpp"
#include "system/error.hpp"
#include "system/terminal.hpp"

namespace steps {
namespace {

// What lesson_estimate.cmake wrote.
fs::path estimate_recipe(const Course& course, const Lesson& lesson) {
    return course.build_dir / "estimates" / (lesson.name + ".txt");
}

Strings exercise_sources(const Course& course, const Lesson& lesson, const Variant& variant) {
    Strings files;
    for (const std::string& name : lesson.exercise) {
        const fs::path file = course.folder(lesson, variant) / name;
        if (!fs::exists(file)) {
            throw Error(file.string() + " is missing");
        }
        if (ends_with(name, ".cu") || ends_with(name, ".cpp")) {
            files.push_back(file);
        }
    }
    return files;
}

bool runs_exercise(const sim::LaunchWork& launch, const Lesson& lesson) {
    const auto is_in_it = [&](const sim::SourceLine& where) {
        return has(lesson.exercise, fs::path(where.file).filename().string());
    };
    if (fs::path(launch.launched_at.file).filename() == "rungs.cuh") {
        return false;  // another step, which may borrow from the solution
    }
    return is_in_it(launch.launched_at) ||
           std::any_of(launch.lines.begin(), launch.lines.end(),
                       [&](const sim::LineWork& line) { return is_in_it(line.where); });
}

Strings kernels_of(const CaseWork& work) {
    Strings names;
    for (const sim::LaunchWork& launch : work.launches) {
        names.push_back(launch.name);
    }
    return names;
}

}  // namespace

std::optional<Obstacle> estimate_obstacle(const Course& course, const Lesson& lesson,
                                          const Variant& variant) {
    const fs::path file = estimate_recipe(course, lesson);
    const Strings reasons = fs::exists(file) ? read_recipe(file)["left_out"] : Strings{"it has no benchmark"};
    if (!reasons.empty()) {
        return Obstacle{fmt::format("{} has no estimate: {}", lesson.name, joined(reasons, ";"))};
    }
    return obstacle(course, lesson, variant, Backend::sim);
}

SimulatedBenchmark::SimulatedBenchmark(const Course& course, const Lesson& lesson, const Variant& variant,
                                       const estimate::CardModel& card, Reach reach)
    : lesson_(lesson.name), card_setting_(estimate::simulator_setting(card)) {
    Recipe recipe = read_recipe(estimate_recipe(course, lesson));
    const Strings own = exercise_sources(course, lesson, variant) + recipe["given"];
    Simulation simulation;
    simulation.estimated_architecture = static_cast<int>(card.architecture);
    simulation.is_benchmark = true;
    simulation.files = own + recipe["bench"];
    simulation.include_folders =
        recipe["folders"] + Strings{course.root / "common/bench/include", course.root / "common/kit/include"};
    if (reach == Reach::ladder && variant.is_solution()) {
        simulation.files += recipe["further"];
        simulation.include_folders += recipe["further_folders"];
        notes_ = recipe["notes"];
    }
    simulation.definitions = recipe["definitions"] + Strings{"-DBENCH_ESTIMATE"};
    simulation.nvcc_flags = simulation.definitions + Strings{"-std=c++17"};
    for (const std::string& folder : simulation.include_folders) {
        simulation.nvcc_flags.push_back("-I" + folder);
    }

    Simulation for_nvcc = simulation;
    for_nvcc.files = reach == Reach::exercise ? own : simulation.files;
    std::future<SecondOpinion> asked =
        std::async(std::launch::async, [&] { return ask_nvcc(course, for_nvcc, folder_.path()); });
    program_ = compile_for_simulator(course, simulation, folder_.path());
    const SecondOpinion opinion = asked.get();
    for (const std::string& text : opinion.notes) {
        note(text);
    }
    reports_ = opinion.reports;
}

Workload SimulatedBenchmark::run(const Strings& only, const std::string& reports) {
    const TemporaryFolder scratch;
    const fs::path cases = scratch.path() / "cases.json";
    const fs::path work = scratch.path() / "work.json";
    Command command = capped_command({}, Strings{program_, cases} + only, scratch.path());
    command.timeout *= 10;  // a ladder has many steps, at full size
    command.hidden_variables += {"STEPS_GPU_MEMORY", "CUDASIM_TABLE", "CUDASIM_TRACE"};
    command.environment["CUDASIM_CARD"] = card_setting_;
    command.environment["CUDASIM_WORK"] = work;
    hand_over_reports(reports, scratch.path(), command);

    Progress progress("Counting the work of " + lesson_);
    command.on_wait = [&] { progress.tick(); };
    command.on_line = [&](const std::string& line) {
        const std::string text = trimmed(after(line, ' '));
        if (starts_with(line, "case: ")) {
            progress.update(text);
        } else if (starts_with(line, "note: ") && !has(notes_, text)) {
            notes_.push_back(text);
        }
    };
    const ProcessResult result = run_process(command);
    if (!result.succeeded() || !fs::exists(cases) || !fs::exists(work)) {
        throw Error(fmt::format("{}The benchmark {}.", abridged(result.output),
                                result.succeeded() ? "did not reach its end" : result.how_it_ended()));
    }
    Workload counted = parse_benchmark(read_file(cases), read_file(work));
    for (const CaseWork& each : counted) {
        if (each.launches.empty()) {
            throw Error(fmt::format("the case '{}' launches no kernel", each.name));
        }
    }
    return counted;
}

Workload cases_of_exercise(const Workload& cases, const Lesson& lesson) {
    Workload own;
    std::copy_if(cases.begin(), cases.end(), std::back_inserter(own), [&](const CaseWork& work) {
        return std::all_of(work.launches.begin(), work.launches.end(),
                           [&](const sim::LaunchWork& launch) { return runs_exercise(launch, lesson); });
    });
    Workload largest;
    std::copy_if(own.begin(), own.end(), std::back_inserter(largest), [&](const CaseWork& work) {
        return std::none_of(own.begin(), own.end(), [&](const CaseWork& other) {
            return other.bytes > 3 * work.bytes && kernels_of(other) == kernels_of(work);
        });
    });
    return largest;
}

Strings names_of(const Workload& cases) {
    Strings names;
    for (const CaseWork& work : cases) {
        names.push_back(work.name);
    }
    return names;
}

fs::path solution_recording_file(const Course& course, const Lesson& lesson) {
    return course.tests(lesson) / "solution_work.json";
}

std::string solution_key(const Course& course, const Lesson& lesson) {
    std::vector<fs::path> files{course.tests(lesson) / "bench.cu"};
    for (const std::string& name : lesson.exercise) {
        files.push_back(course.folder(lesson, Variant::solution()) / name);
    }
    return key_of_sources(files);
}

Recording record_benchmark(const Course& course, const Lesson& lesson, Reach reach) {
    if (!course.cuda_missing.empty()) {
        throw Error("a recording holds nvcc's count of registers, and " + course.cuda_missing, exit_skipped);
    }
    SimulatedBenchmark benchmark(course, lesson, Variant::solution(),
                                 estimate::load_card(course.root, usual_card), reach);
    const Workload cases = benchmark.run();
    const Strings again = reach == Reach::exercise ? names_of(cases_of_exercise(cases, lesson)) : Strings{};
    return {solution_key(course, lesson), cases, benchmark.run_without_nvcc(again)};
}

void keep_solution_recording(const Course& course, const Lesson& lesson, const Recording& recording) {
    const Recording own{recording.key, cases_of_exercise(recording.with_nvcc, lesson),
                        cases_of_exercise(recording.without_nvcc, lesson)};
    if (own.with_nvcc.empty()) {
        throw Error("no case of the benchmark runs only the kernels of the exercise");
    }
    write_file(solution_recording_file(course, lesson), recording_text(own, true));
}

}  // namespace steps
