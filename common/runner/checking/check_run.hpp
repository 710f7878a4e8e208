// Builds and runs a lesson's check on one backend. `steps check` and the course's tests both come here.
#pragma once

#include <optional>

#include "checking/verdict.hpp"
#include "system/process.hpp"

namespace steps {

// Why the check cannot run here.
std::optional<Obstacle> check_obstacle(const Course& course, const Lesson& lesson, const Variant& variant,
                                       Backend backend);

// Builds targets of the lesson. If both nvcc and the simulator's compiler refuse, the messages are nvcc's.
Verdict compile(const Course& course, const Lesson& lesson, const Variant& variant, const Strings& targets);

// Builds the checks for those of `backends` on which they can run, all at once.
Verdict compile_checks(const Course& course, const Lesson& lesson, const Variant& variant,
                       const std::vector<Backend>& backends);

// Runs a check that is built, in an empty folder. `wrapper` is a program that starts it, such as a sanitizer.
// The simulator gets nvcc's report, so the variant's objects for the GPU must have been built too.
Verdict run_check(const Course& course, const Lesson& lesson, const Variant& variant, Backend backend,
                  const Strings& wrapper = {});

// Whether nvcc compiles the exercise too, to tell the simulator of its kernels' registers.
enum class Registers : std::uint8_t { from_nvcc, not_needed };

// Looks for an obstacle, compiles and runs.
Verdict judge(const Course& course, const Lesson& lesson, const Variant& variant, Backend backend,
              Registers registers = Registers::from_nvcc);

// How long a check may run, which STEPS_TIMEOUT can say.
int check_seconds();

// A command for a lesson's code that nobody watches: with caps on its time and output, and without the
// settings that would let the simulator go on after a mistake. A wrapper gets more time.
Command capped_command(const Strings& wrapper, const Strings& arguments, const fs::path& directory);

// The check passes only if it recorded that it ran to its end, and then ended well. `record` is empty if it
// did not. common/check/src/record.hpp describes that file, and the one with the `facts`.
Verdict verdict_of(const ProcessResult& run, const std::string& record, const std::string& facts = {});

// The reason of a lesson's program that skipped: it exits 77, and the reason is the last line that it
// printed, on standard error if it used that.
std::optional<Obstacle> program_obstacle(const ProcessResult& run);

// The first and the last lines of a long text.
std::string abridged(const std::string& text);

}  // namespace steps
