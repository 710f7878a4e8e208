// `steps sim`: builds any CUDA program for the simulator, and runs it.
#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <future>

#include "commands/command_line.hpp"
#include "commands/estimate_option.hpp"
#include "course/program.hpp"
#include "course/resources.hpp"
#include "estimate/words.hpp"
#include "packages/need.hpp"
#include "sim/simulation.hpp"
#include "system/error.hpp"
#include "system/process.hpp"
#include "system/terminal.hpp"
#include "workload/workload.hpp"

namespace steps {
namespace {

void require_gdb() {
    const std::string advice = ". On Debian or Ubuntu: sudo apt-get install gdb";
    if (find_program("gdb").empty()) {
        throw Error("--gdb needs gdb, which is not installed" + advice);
    }
    if (!run_process(Command({"gdb", "-nx", "-batch", "-ex", "python pass"})).succeeded()) {
        throw Error("--gdb needs a gdb with Python, which this one lacks" + advice);
    }
}

// The simulator writes a draft, so that a run which leaves none is noticed, and spoils no earlier result.
bool deliver(const fs::path& draft, const std::string& destination) {
    if (destination.empty()) {
        return true;
    }
    if (!fs::exists(draft)) {
        note(fmt::format("steps: {} is not written, since the program did not reach its end", destination));
        return false;
    }
    write_file(destination, read_file(draft));
    return true;
}

// Prints the estimate, and adds it to the draft of the counters. Returns whether all launches ran whole.
bool show_estimate(const fs::path& work, const fs::path& counters, const estimate::CardModel& card) {
    const std::vector<sim::LaunchWork> launches = parse_launches(read_file(work));
    say("\n" + estimate::report(launches, card));
    if (fs::exists(counters)) {
        write_file(counters, counters_with_estimates(read_file(counters), launches, card));
    }
    return std::all_of(launches.begin(), launches.end(), [](const sim::LaunchWork& launch) {
        return launch.blocks_run >= launch.grid.count() && !launch.is_repeat && !launch.is_cut_short;
    });
}

int simulate(const Course& course, const Simulation& simulation, const Strings& arguments,
             const std::optional<estimate::CardModel>& card) {
    if (!course.simulator_missing.empty()) {
        throw Error(course.simulator_missing, exit_skipped);
    }
    const TemporaryFolder folder;
    std::future<SecondOpinion> asked =
        std::async(std::launch::async, [&] { return ask_nvcc(course, simulation, folder.path()); });
    Command command(Strings{compile_for_simulator(course, simulation, folder.path())} + arguments);
    command.streams = Streams::inherited;
    const SecondOpinion opinion = asked.get();
    for (const std::string& text : opinion.notes) {
        note(text);
    }
    hand_over_reports(opinion.reports, folder.path(), command);

    const fs::path counters = folder.path() / "counters.json";
    const fs::path trace = folder.path() / "trace.svg";
    if (!simulation.counters.empty()) {
        command.environment["CUDASIM_COUNTERS"] = counters;
        command.environment["CUDASIM_TABLE"] = card ? "0" : "1";  // an estimate names the lines itself
    }
    if (!simulation.trace.empty()) {
        command.environment["CUDASIM_TRACE"] = trace;
    }
    if (simulation.keep_going) {
        command.environment["CUDASIM_KEEP_GOING"] = "1";
    }
    const fs::path work = folder.path() / "work.json";
    if (card) {
        command.environment["CUDASIM_CARD"] = estimate::simulator_setting(*card);
        command.environment["CUDASIM_WORK"] = work;
    }
    ask_for_progress(command);
    if (simulation.debug) {
        command.environment["CUDASIM_PROGRESS_AFTER"] = "never";  // the time at a breakpoint would count
        const Strings gdb{"gdb", "-quiet", "-x", course.root / "common/sim/debugger.gdb", "--args"};
        command.arguments = gdb + command.arguments;
        std::signal(SIGINT, [](int) {});  // Ctrl-C now belongs to gdb, and must not end the session
    }
    const ProcessResult result = run_process(command);
    const bool was_sampled = card && fs::exists(work) && !show_estimate(work, counters, *card);
    const bool has_counters = deliver(counters, simulation.counters);
    const bool has_trace = deliver(trace, simulation.trace);
    // A program that checks its own results, by its exit code or by assert(), cannot pass after a sample.
    if (was_sampled && !result.succeeded() && (result.ending == Ending::exited || result.code == SIGABRT)) {
        note(fmt::format(
            "steps: the program {}, perhaps because its results are not valid. The estimate is of "
            "the launches that it had made by then.",
            result.how_it_ended()));
        return has_counters ? exit_passed : exit_failed;
    }
    if (result.ending == Ending::signalled && result.code != SIGPIPE) {
        const char* unchecked = card ? "--estimate" : "--fast";
        throw Error(fmt::format("the program {}. {}", result.how_it_ended(),
                                simulation.fast || card
                                    ? fmt::format("Without {} the simulator looks for the cause.", unchecked)
                                    : "With --gdb you can see where."));
    }
    if (card && !fs::exists(work)) {
        throw Error("there is no estimate, since the program did not reach its end");
    }
    // With 1, the simulator or the program has said why. Its 2 or 77 must not pass for ours.
    if (!result.succeeded() && !result.exited_with(exit_failed)) {
        throw Error("the program " + result.how_it_ended());
    }
    return has_counters && has_trace ? result.code : exit_failed;
}

int run_in_simulator(CommandLine& line) {
    Simulation simulation;
    std::string unused;
    line.texts("files", simulation.files, "Its .cu, .cpp and .c files").shown_as("FILE").required();
    // These two serve --help. They are read with nvcc's other flags.
    line.text("-I", unused, "Also look for headers in this folder").shown_as("DIR");
    line.text("-D", unused, "Define a macro").shown_as("NAME[=VALUE]");
    line.text("--counters", simulation.counters, "Write each launch's counts, and show them by line")
        .shown_as("OUT.json");
    line.text("--trace", simulation.trace, "Draw which thread touched which element").shown_as("OUT.svg");
    line.flag("--gdb", simulation.debug, "Stop in the first kernel, and at a mistake, under gdb");
    line.flag("--keep-going", simulation.keep_going, "Go on after a mistake, with a card's error codes");
    line.flag("--fast", simulation.fast, "Run optimised and on all cores, and check nothing");
    std::string card_name;
    line.text("--estimate", card_name, "Estimate each launch's time: for the H100, or the card that follows")
        .shown_as("[CARD]");
    const Strings arguments = line.arguments_for("the program", nvcc_flags_help);
    const auto is_own = [&](const std::string& name) { return line.declares(name); };
    const auto names_a_source = [](const std::string& word) { return is_source(word); };
    line.words = take_nvcc_flags(with_usual_card(line.words, names_a_source), is_own, simulation);
    line.parse();
    for (const char* option : {"--counters", "--trace", "--gdb"}) {
        if (simulation.fast && line.was_given(option)) {
            line.refuse(fmt::format("{} needs a checked run. Leave out --fast", option));
        }
    }
    std::optional<estimate::CardModel> card;
    if (line.was_given("--estimate")) {
        for (const char* option : {"--fast", "--trace", "--gdb", "--keep-going"}) {
            if (line.was_given(option)) {
                line.refuse(
                    fmt::format("{} cannot go with --estimate, which runs a sample of the blocks and "
                                "checks nothing",
                                option));
            }
        }
        card = estimate::load_card(Workspace::from_environment().root, card_name);
        simulation.estimated_architecture = static_cast<int>(card->architecture);
    }
    check_inputs(simulation);
    if (simulation.debug) {
        require_gdb();
    }
    need({simulator_need()});
    return simulate(line.course(), simulation, arguments, card);
}

}  // namespace

extern const Subcommand sim_command{"sim", "Run any CUDA program in the simulator", run_in_simulator};

}  // namespace steps
