// `steps model`. huggingface_hub does the work: see common/llm/fetch.
#include "commands/command_line.hpp"
#include "course/build.hpp"
#include "packages/need.hpp"
#include "system/error.hpp"
#include "system/process.hpp"

namespace steps {
namespace {

constexpr const char* usual_model = "HuggingFaceTB/SmolLM2-135M-Instruct";

// The program that reads a config.json as the lessons do.
fs::path build_config_check(CommandLine& line) {
    need({{"llm", ""}});
    build_or_throw(line.course(), {"llm_check_config"}, "the reader of models");
    return line.course().executable("llm_check_config");
}

int fetch_model(CommandLine& line) {
    std::string name = usual_model;
    line.text("name", name, "Its name on the Hugging Face hub. The default is " + name + ", of 270 MB");
    line.parse();
    const Workspace workspace = Workspace::from_environment();
    need({{"hub", ""}}, workspace);

    // -I: the user's own packages are not for this Python.
    Command command(
        {workspace.root / ".deps/hub/bin/python3", "-I", workspace.root / "common/llm/fetch/fetch.py", name});
    if (name != usual_model) {
        command.arguments.push_back(build_config_check(line));
    }
    command.streams = Streams::inherited;
    const ProcessResult result = run_process(command);
    if (result.ending != Ending::exited) {
        throw Error("cannot fetch the model: Python " + result.how_it_ended());
    }
    return result.succeeded() || result.exited_with(exit_usage) ? result.code : exit_failed;
}

}  // namespace

extern const Subcommand model_command{"model", "Fetch a language model, and print its folder", fetch_model};

}  // namespace steps
