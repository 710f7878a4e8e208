#include "course/course.hpp"

#include <check/catch.hpp>

#include "course/program.hpp"
#include "support.hpp"
#include "system/gpu.hpp"

using namespace steps;
using testing::error_of;

namespace {

Course small_course() {
    Course course;
    course.root = "/a course";
    course.build_dir = "/a course/build";
    for (const char* name : {"01_first_sum", "04_wide_block", "12_wide_grid"}) {
        course.lessons.emplace_back().name = name;
    }
    return course;
}

}  // namespace

TEST_CASE("a lesson is named by number, name, folder or file") {
    const Course course = small_course();
    for (const char* name : {"4", "04", "wide_block", "Wide-Block", "4_wide_block", "04_wide_block",
                             "04_wide_block/", "lessons/04_wide_block/add.cu",
                             "/elsewhere/solutions/04_wide_block", "lessons/01_first_sum/../04_wide_block"}) {
        INFO(name);
        CHECK(course.find(name).name == "04_wide_block");
    }
}

TEST_CASE("a name that is no lesson's is wrong usage, and gets advice") {
    const Course course = small_course();
    const std::vector<std::pair<std::string, std::string>> advice{
        {"wide_blok", "Did you mean 04_wide_block?"},
        {"lessons/04_wideblock/", "Did you mean 04_wide_block?"},
        {"wide", "Did you mean 04_wide_block or 12_wide_grid?"},
        {"2", "The lessons are 01 to 12."},
        {"", "The lessons are 01 to 12."},
    };
    for (const auto& pair : advice) {
        const Error error = error_of([&] { return course.find(pair.first); });
        INFO(error.what());
        CHECK(error.exit_code() == exit_usage);
        CHECK(ends_with(error.what(), pair.second));
    }
}

TEST_CASE("a message about a generated starter names the student's file") {
    const Course course = small_course();
    CHECK(with_short_paths("/a course/build/variants/04_wide_block/starter/add.cu:7: error", course,
                           course.lessons[1],
                           Variant::starter()) == "/a course/lessons/04_wide_block/add.cu:7: error");
}

TEST_CASE("a card is usable if it is new enough, and its driver runs the toolkit's major version") {
    const Gpu& gpu = first_gpu();
    CHECK(gpu.name == "Made-up card");
    CHECK(gpu.capability == 86);
    CHECK(why_unusable(gpu, "12.8.93").empty());
    CHECK(why_unusable(gpu, "13.1.0").empty());
    CHECK(contains(why_unusable({"", "T4", 75, 12}, "13.0.88"), "too old for the toolkit"));
    CHECK(contains(why_unusable({"", "V100", 70, 13}, "13.0.88"), "needs sm_75"));
    CHECK(why_unusable({"no driver", "", 0, 0}, "13.0.88") == "no driver");
}

TEST_CASE("a damaged manifest is named") {
    const TemporaryFolder folder;
    write_file(folder.path() / "manifest.json", "{\"root\":");
    CHECK(contains(error_of([&] { read_manifest(folder.path()); }).what(), "manifest.json is damaged"));
}

TEST_CASE("a newer lesson gives up its number and its words to an instructor's") {
    const TemporaryFolder scratch;
    Course course;
    course.root = scratch.path();
    fs::create_directory(course.root / "lessons");
    write_file(course.root / "lessons/newer.txt", "31_ours\n32_theirs\n");
    for (const char* name : {"31_ours", "31_theirs", "32_theirs"}) {
        course.lessons.emplace_back().name = name;
    }
    course.settle_names();
    CHECK(course.find("31").name == "31_theirs");
    CHECK(course.find("theirs").name == "31_theirs");
    CHECK(course.find("ours").name == "31_ours");
    CHECK(course.find("32").name == "32_theirs");
    for (const Lesson& lesson : course.lessons) {
        CHECK(course.find(lesson.handle()).name == lesson.name);
    }
}
