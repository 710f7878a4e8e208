#include "system/process.hpp"

#include <check/catch.hpp>
#include <csignal>

#include "../../../common/sim/subprocess/subprocess.hpp"
#include "support.hpp"

using namespace steps;

namespace {

Command shell(const std::string& script) {
    return Command({"sh", "-c", script});
}

}  // namespace

TEST_CASE("a program's streams and exit code come back") {
    Command command = shell("echo one; echo two >&2; echo three; exit 3");
    CHECK(run_process(command).output == "one\ntwo\nthree\n");

    command.streams = Streams::separate;
    const ProcessResult result = run_process(command);
    CHECK(result.output == "one\nthree\n");
    CHECK(result.errors == "two\n");
    CHECK(result.exited_with(3));
}

TEST_CASE("a program gets its folder and variables, and no input") {
    const TemporaryFolder folder;
    const testing::ScopedVariable hidden("HIDDEN", "seen");
    Command command = shell("cat; pwd; echo \"$GIVEN,$HIDDEN\"");
    command.directory = folder.path();
    command.environment["GIVEN"] = "a b";
    command.hidden_variables = {"HIDDEN"};
    CHECK(run_process(command).output == folder.path().string() + "\na b,\n");
}

TEST_CASE("lines are reported whole, however they are written") {
    Strings lines;
    Command command = shell("printf 'a\\nb'; printf 'c\\n\\n'");
    command.on_line = [&](const std::string& line) { lines.push_back(line); };
    run_process(command);
    CHECK(lines == Strings{"a", "bc", ""});
}

TEST_CASE("a crash and a missing program are told apart from an exit code") {
    const ProcessResult crashed = run_process(shell("kill -SEGV $$"));
    CHECK(crashed.ending == Ending::signalled);
    CHECK(crashed.code == SIGSEGV);
    CHECK(ProcessResult{Ending::signalled, SIGPIPE, "", ""}.how_it_ended() ==
          "stopped, because the pipe that it wrote to was closed");
    CHECK(run_process(Command({"/no/such/program"})).how_it_ended() ==
          "could not be started (No such file or directory)");
}

TEST_CASE("a program that floods its output is stopped at the limit") {
    Command command({"yes"});
    command.output_limit = 1000;
    const ProcessResult result = run_process(command);
    CHECK(result.ending == Ending::flooded);
    CHECK(result.output.size() == 1000);
}

TEST_CASE("a program that never ends is stopped, even if it ignores SIGTERM") {
    Command command = shell("trap '' TERM; while :; do sleep 1; done");
    command.timeout = std::chrono::milliseconds(50);
    CHECK(run_process(command).ending == Ending::timed_out);
}

TEST_CASE("a program's children do not outlive it") {
    // The child holds a lock for as long as it lives.
    const TemporaryFolder folder;
    Command command = shell("exec 9>lock; flock 9; sleep 1000 &");
    command.directory = folder.path();
    REQUIRE(run_process(command).succeeded());
    CHECK(run_process(Command({"flock", "--wait", "100", folder.path() / "lock", "true"})).succeeded());
}

TEST_CASE("a program whose folder is missing is not started") {
    Command command({"true"});
    command.directory = "/no/such/folder";
    CHECK(run_process(command).ending == Ending::not_started);
}

TEST_CASE("a tool gets its words as they are, and its errors are kept or dropped") {
    const Strings tool{"sh", "-c", R"(echo "$0"; echo two >&2; exit 3)", "$HOME; 'one'"};
    CHECK(subprocess::run(tool).output == "$HOME; 'one'\ntwo\n");
    CHECK(subprocess::run(tool, subprocess::Errors::dropped).output == "$HOME; 'one'\n");
    CHECK(subprocess::run(tool).exit_code == 3);
    CHECK(subprocess::run({"sh", "-c", "kill -SEGV $$"}).exit_code == 1);
    CHECK_THROWS_WITH(subprocess::run({"/no/tool"}), "cannot start /no/tool: No such file or directory");
}
