// What add_lesson() and the suite make of a lesson.
#include <check/catch.hpp>

#include "support.hpp"
#include "tiny_course.hpp"

using namespace steps;
using namespace steps::testing;

TEST_CASE_METHOD(TinyCourse,
                 "plain CMake checks a student's file, and the suite holds a lesson to its page") {
    expect(run({"cmake", "--preset", "default"}), exit_passed);
    const ProcessResult unsolved = run({"ctest", "--preset", "student", "-R", "01_"});
    CHECK_FALSE(unsolved.succeeded());
    CHECK(contains(unsolved.output, "twice(3) is wrong"));
    write(twice_file, twice_solved);
    expect(run({"ctest", "--preset", "student", "-R", "01_"}), exit_passed, "01_twice.student");

    // The starter is gone from the lesson by now, and the suite must not mind.
    expect(steps("test -- -R 01_"), exit_passed, "6 passed, 0 failed, 0 skipped");
    expect(run({"cmake", "-DCHECK=ON", "-P", "common/cmake/snapshot_starters.cmake"}), exit_failed,
           "twice.cpp.shipped");

    const std::string page = "lessons/01_twice/README.md";
    change(page, "42", "43");
    change(page, "return x;", "return 0;");
    change(page, "(twice.cpp)", "(gone.cpp)");
    change(page, "failed on the CPU", "failed badly");
    change("tests/01_twice/wrong/square.edit", "x * x", "2 * x");
    change("tests/01_twice/wrong/leaves.edit", "__builtin_exit(0);", "left before");
    const ProcessResult spoiled = steps("test -- -R 01_");
    for (const char* text : {"The program prints:\n42", "does not have, in its turn: return 0;",
                             "gone.cpp leads nowhere", "shows:\n01_twice: failed badly", "but it passes",
                             "but the code does not compile", "1 passed, 5 failed, 0 skipped"}) {
        expect(spoiled, exit_failed, text);
    }
}

TEST_CASE_METHOD(TinyCourse, "the tests of one lesson do not wait for the others to be built") {
    write("lessons/02_four_times/main.cpp", "not C++\n");
    expect(steps("test -- -R 01_twice"), exit_passed, "6 passed, 0 failed, 0 skipped");
    expect(steps("test -- -R page"), exit_failed, "the course does not compile");
}

TEST_CASE_METHOD(TinyCourse, "right answers must pass, and an answer may be a whole file") {
    write("tests/01_twice/right/shift.edit", "- return x + x;\n+ return x << 1;\n");
    write("tests/01_twice/right/product.cpp", "int twice(int x) { return 2 * x; }\n");
    write("tests/01_twice/wrong/zero.cpp", "// expect: twice(3) is wrong\nint twice(int) { return 0; }\n");
    write("tests/01_twice/wrong/slow.edit", "expect: wrong\nneeds: nvcc\n- return x + x;\n+ return x;\n");
    expect(steps("test -- -R 01_twice.(right|wrong)"), exit_passed,
           "switched off by STEPS_CUDA=OFF\n5 passed, 0 failed, 1 skipped");

    change("tests/01_twice/right/product.cpp", "2 * x", "3 * x");
    expect(steps("test -- -R 01_twice.right"), exit_failed, "1 passed, 1 failed, 0 skipped");
}

TEST_CASE_METHOD(TinyCourse, "a check or a program that skips is skipped in every command and test") {
    const std::string check = "tests/01_twice/check.cpp";
    change(check, "check::require(", "check::skip(\"no paint here\"); check::require(");
    write("lessons/01_twice/main.cpp",
          "#include <cstdio>\nint main() { std::puts(\"no paint here\"); return 77; }");
    expect(steps("check 1"), exit_skipped, "01_twice: skipped: no paint here");
    expect(steps("run 1"), exit_skipped, "no paint here");
    expect(run({root / "build/default/bin/01_twice_check_student_cpu"}), exit_skipped, "no paint here");
    expect(steps("test -- -R 01_"), exit_passed, "5  no paint here\n1 passed, 0 failed, 5 skipped");

    // Only the check may skip: an exercise that exits 77 has failed.
    change(check, "check::skip(", "twice(1); check::skip(");
    write(twice_file, "int twice(int) { __builtin_exit(77); }");
    expect(steps("check 1"), exit_failed, "left before the check was finished");
}

TEST_CASE_METHOD(TinyCourse, "what cannot run here is skipped with its reason, and --require-gpu objects") {
    fs::remove_all(root / "lessons/02_four_times");
    change("lessons/01_twice/CMakeLists.txt", "HARDWARE cpu", "LIBRARIES paint");
    write("common/paint/CMakeLists.txt", "steps_library_missing(paint \"paint is not installed\")");
    write("tests/common/CMakeLists.txt", "steps_add_test(on_card COMMAND false GPU LABELS hang)");
    expect(steps("run 1"), exit_skipped, "paint is not installed");
    expect(steps("test -- -R 01_twice.check"), exit_skipped,
           "2  paint is not installed\n0 passed, 0 failed, 2 skipped");

    expect(steps("test -- -R on_card"), exit_skipped, "switched off by STEPS_CUDA=OFF");
    expect(steps("test --require-gpu -- -R on_card"), exit_failed, "0 passed, 1 failed, 0 skipped");
    variables["STEPS_SKIP"] = "managed,hang";
    expect(steps("test --require-gpu -- -R on_card"), exit_skipped, "left out by STEPS_SKIP=hang");

    change("lessons/01_twice/CMakeLists.txt", "LIBRARIES paint", "HARDWARE quantum");
    expect(steps("run 1"), exit_failed, "HARDWARE is cpu, any or gpu");
}

TEST_CASE_METHOD(TinyCourse, "the further cases for sm_90a are tests of their own") {
    write("tests/01_twice/further/check.cpp", "");
    write("tests/01_twice/further/sm_90a/check.cpp", "");
    expect(run({"cmake", "--preset", "default"}), exit_passed);
    const ProcessResult listed = run({"ctest", "--preset", "default", "-N", "-L", "gpu"});
    for (const char* name : {"further\n", "further.sm_90a\n", "further_sanitizer.sm_90a\n"}) {
        expect(listed, exit_passed, std::string("01_twice.") + name);
    }
}

TEST_CASE_METHOD(TinyCourse, "further.md is held to its links and code, where the copy has the solution") {
    const std::string page = "lessons/01_twice/further.md";
    write("solutions/01_twice/further/shift.cu", "return x << 1;\n");
    write(page,
          "# Shifts\n[Top](#shifts), [back](README.md#hints)\n"
          "<!-- code: ../../solutions/01_twice/further/shift.cu -->\n```\nreturn x << 1;\n```\n");
    expect(steps("test -- -R 01_twice.page"), exit_passed, "1 passed");

    change(page, "#shifts", "#hints");
    change(page, "<< 1", "<< 2");
    const ProcessResult spoiled = steps("test -- -R 01_twice.page");
    expect(spoiled, exit_failed, "further.md: the link to #hints names no heading");
    expect(spoiled, exit_failed, "further.md: line 3: ");

    fs::remove_all(root / "solutions");
    fs::create_directory(root / "solutions");  // with no such folder, `steps test` would not begin
    expect(steps("test -- -R 01_twice.page"), exit_passed, "1 passed");
}
