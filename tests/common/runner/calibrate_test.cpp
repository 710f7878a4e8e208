// `steps calibrate`, with a made-up driver, and a script in place of the microbenchmarks.
#include <check/catch.hpp>

#include "commands/command_line.hpp"
#include "support.hpp"

using namespace steps;
using namespace steps::testing;

namespace {

struct Calibrating {
    Calibrating() {
        course.build_dir = folder.path();
        course.cuda_version = "13.0";
        course.is_built = true;
    }

    Error outcome(const std::string& script) {
        put_script(course.executable("steps_calibrate"), script);
        return error_of([&] { dispatch({"calibrate", file}, course); });
    }

    ScopedVariable skip{"STEPS_SKIP", ""};
    TemporaryFolder folder;
    fs::path file = folder.path() / "mine.card";
    Course course;
};

}  // namespace

TEST_CASE_METHOD(Calibrating, "calibrate writes what the microbenchmarks print") {
    const std::string card = COURSE_ROOT "/common/calibrate/cards/h100.card";
    REQUIRE(outcome("echo a warning >&2; cat '" + card + "'").exit_code() == exit_passed);
    CHECK(read_file(file) == read_file(card));
}

TEST_CASE_METHOD(Calibrating, "a calibration that fails leaves the old file alone") {
    put(file, "old");
    CHECK(contains(outcome("echo out of memory >&2; exit 1").what(), "out of memory"));
    CHECK(outcome("echo format = 1").exit_code() == exit_failed);
    CHECK(read_file(file) == "old");
}

TEST_CASE_METHOD(Calibrating, "with no GPU calibrate is skipped, with the reason") {
    CHECK(outcome("echo skipped: none to use >&2; exit 77").exit_code() == exit_skipped);
    course.cuda_missing = "nvcc is not installed";
    const Error error = outcome("exit 1");
    CHECK(error.exit_code() == exit_skipped);
    CHECK(contains(error.what(), "nvcc is not installed"));

    file = folder.path() / "no/such/folder.card";
    CHECK(outcome("exit 1").exit_code() == exit_usage);
}
