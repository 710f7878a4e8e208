// `steps bench`: each lesson's benchmark in turn, on the GPU or as an estimate, and then the table and the
// plots.
#include <fmt/format.h>

#include <algorithm>

#include "checking/check_run.hpp"
#include "checking/lesson_check.hpp"
#include "commands/command_line.hpp"
#include "commands/estimate_option.hpp"
#include "course/build.hpp"
#include "packages/need.hpp"
#include "plots/bench_report.hpp"
#include "system/error.hpp"
#include "system/terminal.hpp"
#include "workload/benchmark.hpp"

namespace steps {
namespace {

struct BenchOptions {
    std::string lesson;
    std::string json;
    std::string plots;
    std::string from;
    std::string card;
    bool mine = false;
    Preference preference = Preference::automatic;
};

std::vector<Lesson> chosen_lessons(const Course& course, const BenchOptions& options) {
    std::vector<Lesson> lessons =
        options.lesson.empty() ? course.lessons : std::vector{course.find(options.lesson)};
    if (!options.lesson.empty() && !lessons[0].has_bench) {
        throw Error(lessons[0].name + " has no benchmark", exit_skipped);
    }
    const auto lacks_one = [](const Lesson& lesson) { return !lesson.has_bench; };
    lessons.erase(std::remove_if(lessons.begin(), lessons.end(), lacks_one), lessons.end());
    return lessons;
}

// Builds in parallel, and before any timing starts. measure() reports what does not compile.
void build_ahead(const Course& course, const std::vector<Lesson>& lessons, const Variant& variant) {
    Strings targets;
    for (const Lesson& lesson : lessons) {
        if (!obstacle(course, lesson, variant, Backend::gpu) &&
            has(lesson.targets, lesson.bench_target(variant))) {
            targets.push_back(lesson.bench_target(variant));
        }
    }
    build(course, targets, "the benchmarks");
}

Verdict measure(const Course& course, const Lesson& lesson, const Variant& variant,
                std::vector<BenchOutput>& outputs) {
    if (const std::optional<Obstacle> in_the_way = obstacle(course, lesson, variant, Backend::gpu)) {
        return Verdict::skip(*in_the_way);
    }
    if (!lesson.bench_left_out.empty()) {
        return Verdict::skip({lesson.bench_left_out});
    }
    const std::string target = lesson.bench_target(variant);
    if (Verdict built = compile(course, lesson, variant, {target}); built.failed()) {
        return built;
    }
    note("Timing " + lesson.name);
    const TemporaryFolder scratch;
    const fs::path file = scratch.path() / "results.json";
    Command command = capped_command({}, {course.executable(target), file}, scratch.path());
    if (const std::optional<Obstacle> in_the_way = further_obstacle(lesson);
        in_the_way && variant.is_solution()) {
        note("note: " + in_the_way->reason);
        command.arguments.emplace_back("--no-further");
    }
    command.timeout *= 10;  // a slow kernel is timed many times over, at full size
    const ProcessResult run = run_process(command);
    if (run.exited_with(exit_skipped)) {
        return Verdict::skip({trimmed(replaced(run.output, "skipped: ", ""))});
    }
    // All the others would say the same. The status alone will not do: an exercise may call exit(2).
    if (run.exited_with(exit_usage) && contains(run.output, "STEPS_GPU_MEMORY")) {
        throw Error(trimmed(replaced(run.output, "error: ", "")), exit_usage);
    }
    // A benchmark writes its file after each case, so one that fails leaves those that it finished.
    const BenchOutput output{lesson.handle(), text_of(file)};
    if (output.is_whole()) {
        outputs.push_back(output);
    }
    if (!run.succeeded() || !output.is_whole()) {
        return Verdict::fail(fmt::format("{}The benchmark {}.{}", abridged(run.output), run.how_it_ended(),
                                         output.is_whole() ? " The cases that it finished are kept." : ""));
    }
    // This is how a benchmark says that it went on without one of its peers or cases.
    for (const std::string& line : lines_of(run.output)) {
        if (starts_with(line, "note: ")) {
            note(line);
        }
    }
    return Verdict::pass();
}

// `file` holds the results, and is named in what goes wrong.
void show_results(const std::string& results, const fs::path& file, const BenchOptions& options) {
    say(bench_table(parse_bench_json(results, file)));
    try {
        if (!options.plots.empty()) {
            need({{"plots", ""}});
            draw_plots(Workspace::from_environment().root, results, options.plots);
        }
    } catch (const Error& error) {
        throw Error(fmt::format("{}\nThe results are in {}, which --from can draw.", trimmed(error.what()),
                                file.string()));
    }
}

void require_places(const BenchOptions& options) {
    const fs::path json = options.json;
    if (!json.empty() && (fs::is_directory(json) || !fs::is_directory(fs::absolute(json).parent_path()))) {
        throw Error(fmt::format("--json needs a file in a folder that exists, not '{}'", options.json),
                    exit_usage);
    }
    require_place_for_plots(options.plots);
}

void keep_and_show(const std::string& results, const fs::path& usual_file, const BenchOptions& options) {
    const fs::path file = options.json.empty() ? usual_file : fs::path(options.json);
    write_file(file, results);
    show_results(results, file, options);
}

void tell(const Lesson& lesson, const Verdict& verdict, Tally& tally) {
    if (verdict.failed()) {
        say(fmt::format("{}\n{}: {}", trimmed(verdict.message), lesson.name, styled("failed", Style::bad)));
    } else if (verdict.skipped()) {
        say(skip_line(lesson, verdict.message));
    }
    tally.add(verdict);
}

Verdict count_work(const Course& course, const Lesson& lesson, const Variant& variant,
                   const estimate::CardModel& card, std::vector<LessonWork>& counted) {
    if (const std::optional<Obstacle> in_the_way = estimate_obstacle(course, lesson, variant)) {
        return Verdict::skip(*in_the_way);
    }
    note("Estimating " + lesson.name);
    try {
        SimulatedBenchmark benchmark(course, lesson, variant, card, Reach::ladder);
        counted.push_back({lesson.handle(), benchmark.run()});
        for (const std::string& text : benchmark.notes()) {
            note("note: " + text);
        }
    } catch (const Error& error) {
        return Verdict::fail(error.what());
    }
    return Verdict::pass();
}

int estimate_lessons(const Course& found, const BenchOptions& options, const estimate::CardModel& card) {
    const Course course =
        equipped(found, chosen_lessons(found, options), Use::bench, Preference::sim,
                 found.simulator_missing.empty() ? std::vector<Need>() : std::vector{simulator_need()});
    Tally tally;
    std::vector<LessonWork> counted;
    for (const Lesson& lesson : chosen_lessons(course, options)) {
        const Variant variant = options.mine ? Variant::student() : Variant::solution();
        tell(lesson, count_work(course, lesson, variant, card, counted), tally);
    }
    if (!counted.empty()) {
        if (!course.cuda_missing.empty()) {
            note("note: without nvcc, the estimate takes it that registers limit nothing");
        }
        if (options.mine) {
            note("note: an estimate does not check your results. ./steps check does.");
        }
        keep_and_show(estimates_json(counted, card), course.build_dir / "last_estimate.json", options);
    }
    return tally.exit_code();
}

int time_lessons(const Course& found, const BenchOptions& options) {
    const Course course = equipped(found, chosen_lessons(found, options), Use::bench, options.preference);
    const std::vector<Lesson> lessons = chosen_lessons(course, options);
    if (options.preference == Preference::sim) {
        throw Error("the simulator counts what a program does, and measures no times. Try --estimate.",
                    exit_skipped);
    }
    const Variant variant = options.mine ? Variant::student() : Variant::solution();
    build_ahead(course, lessons, variant);

    Tally tally;
    std::vector<BenchOutput> outputs;
    for (const Lesson& lesson : lessons) {
        tell(lesson, measure(course, lesson, variant, outputs), tally);
    }
    if (!outputs.empty()) {
        keep_and_show(bench_json(outputs), course.build_dir / "last_bench.json", options);
    } else if (gpu_obstacle(course, {})) {
        note("With no GPU, --estimate gives an estimate of the times.");
    }
    return tally.exit_code();
}

bool begins_as_a_lesson(const std::string& word) {
    return is_lesson_name(word) || word.find_first_not_of("0123456789") == std::string::npos;
}

// If the word after --estimate is no card and no file, and no lesson is named, it is taken for the lesson.
estimate::CardModel card_or_lesson(CommandLine& line, BenchOptions& options) {
    const fs::path root = Workspace::from_environment().root;
    try {
        return estimate::load_card(root, options.card);
    } catch (const Error& no_card) {
        std::error_code unreadable;
        if (!options.lesson.empty() || fs::is_regular_file(options.card, unreadable)) {
            throw;
        }
        const Course& course = line.course();
        try {
            options.lesson = course.find(options.card).name;
        } catch (const Error& no_lesson) {
            throw Error(fmt::format("{}\nAnd {}", no_card.what(), no_lesson.what()), exit_usage);
        }
    }
    return estimate::load_card(root, usual_card);
}

int bench(CommandLine& line) {
    BenchOptions options;
    line.text("lesson", options.lesson, "Only this lesson");
    line.text("--json", options.json, "Also write the results to this file").shown_as("OUT");
    line.text("--plots", options.plots, "Also draw the ladders and the roofline into this folder")
        .shown_as("DIR");
    line.flag("--mine", options.mine, "Time your files instead of the solutions");
    line.placement(options.preference);
    line.text("--estimate", options.card,
              "Estimate the times with no GPU: for the H100, or the card that follows")
        .shown_as("[CARD]")
        .excludes({"--gpu"});
    line.text("--from", options.from, "Time nothing, and show what --json has written")
        .shown_as("FILE")
        .excludes({"lesson", "--json", "--mine", "--gpu", "--sim", "--estimate"});
    line.words = with_usual_card(line.words, begins_as_a_lesson);
    line.parse();
    if (line.was_given("--from")) {
        if (!fs::exists(options.from) || fs::is_directory(options.from)) {
            throw Error(fmt::format("--from needs a file that exists, not '{}'", options.from), exit_usage);
        }
        require_place_for_plots(options.plots);
        show_results(read_file(options.from), options.from, options);
        return exit_passed;
    }
    if (!options.mine) {
        line.require_solutions("bench times them. Add --mine to time your own files.");
    }
    require_places(options);
    if (line.was_given("--estimate")) {
        const estimate::CardModel card = card_or_lesson(line, options);
        return estimate_lessons(line.course(), options, card);
    }
    return time_lessons(line.course(), options);
}

}  // namespace

extern const Subcommand bench_command{"bench", "Time each solution beside its peer, or estimate the time",
                                      bench};

}  // namespace steps
