// `steps calibrate`: measures the GPU, and writes the file that an estimate for it needs.
#include <fmt/format.h>

#include "commands/command_line.hpp"
#include "course/build.hpp"
#include "estimate/card.hpp"
#include "system/error.hpp"
#include "system/process.hpp"
#include "system/terminal.hpp"

namespace steps {
namespace {

// A card that others use too can give figures that make no sense. That is a failure, and not wrong usage.
std::string card_named_in(const std::string& measured) {
    try {
        return estimate::parse_card(measured, "what was measured").name;
    } catch (const Error& error) {
        throw Error(error.what());
    }
}

int calibrate(CommandLine& line) {
    std::string file = "gpu.card";
    line.text("file", file, "The file to write. The default is " + file);
    line.parse();
    if (file.empty() || fs::is_directory(file) || !fs::is_directory(fs::absolute(file).parent_path())) {
        line.refuse(fmt::format("calibrate needs a file in a folder that exists, not '{}'", file));
    }
    const Course& course = line.course();
    if (const std::optional<Obstacle> in_the_way = gpu_obstacle(course, {"gpu"})) {
        throw Error("calibrate measures a GPU: " + in_the_way->reason, exit_skipped);
    }
    build_or_throw(course, {"steps_calibrate"}, "the microbenchmarks");

    note("Measuring the card. Nothing else should use it meanwhile.");
    Command command({course.executable("steps_calibrate")});
    command.streams = Streams::separate;
    const ProcessResult result = run_process(command);
    if (result.exited_with(exit_skipped)) {
        throw Error(trimmed(replaced(result.errors, "skipped: ", "")), exit_skipped);
    }
    if (!result.succeeded()) {
        throw Error(fmt::format("the calibration {}.\n{}", result.how_it_ended(), result.errors));
    }
    const std::string name = card_named_in(result.output);
    write_file(file, result.output);
    say(fmt::format("{0} describes the {1}. Use it with: ./steps sim FILE --estimate {0}", file, name));
    return exit_passed;
}

}  // namespace

extern const Subcommand calibrate_command{"calibrate",
                                          "Measure this GPU, for estimates on machines with none", calibrate};

}  // namespace steps
