// The tests that hold every lesson to its page. lesson_tests.cmake gives each to CTest.
#pragma once

#include "checking/verdict.hpp"
#include "suite/page.hpp"

namespace steps {

// The page has the usual headings, its code stands in the real files, and its links lead somewhere.
// The last two hold for further.md too.
Verdict test_page(const Course& course, const Lesson& lesson);

// The solution's program prints what the page says.
Verdict test_output(const Course& course, const Lesson& lesson, Backend backend);

// The page's own commands build the solution's program. Where that can run, it prints what the page says.
Verdict test_build(const Course& course, const Lesson& lesson);

// The shipped starter fails for its stated reason, in the words that the page shows.
Verdict test_starter(const Course& course, const Lesson& lesson);

// The answer NAME of tests/NN_name/right/ passes as a student's would.
Verdict test_right_answer(const Course& course, const Lesson& lesson, const std::string& name);

// The answer NAME of tests/NN_name/wrong/ is rejected with the text that it expects.
Verdict test_wrong_answer(const Course& course, const Lesson& lesson, const std::string& name);

// nvcc builds the solution, and compiles the starter or refuses it for its stated reason.
Verdict test_nvcc(const Course& course, const Lesson& lesson);

// The solution's check and program are clean under compute-sanitizer.
Verdict test_sanitizer(const Course& course, const Lesson& lesson);

// The solution's check is clean under memcheck, so the pointers and sizes that it gives a library are right.
Verdict test_memcheck(const Course& course, const Lesson& lesson);

// The kernels of the solution's further/ folder pass their check, and it is clean under compute-sanitizer.
Verdict test_further(const Course& course, const Lesson& lesson);
Verdict test_further_sanitizer(const Course& course, const Lesson& lesson);

// The same for further/sm_90a/, in a lesson that has other further kernels too. Only Hopper runs these.
Verdict test_further_sm_90a(const Course& course, const Lesson& lesson);
Verdict test_further_sm_90a_sanitizer(const Course& course, const Lesson& lesson);

Page read_page(const Course& course, const Lesson& lesson);

// Runs `program` once for each of the page's `prints: solution` blocks that holds on this backend.
Verdict require_output(const Page& page, Backend backend, const fs::path& program);

// Passes if `verdict` is a failure that says `expected`. A compiler must say it as an error: it also quotes
// the source, and a broken file would otherwise pass for a rejected one.
Verdict require_rejection(const Verdict& verdict, const std::string& expected);

}  // namespace steps
