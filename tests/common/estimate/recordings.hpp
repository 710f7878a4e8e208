// Makes the files of recorded/, and tells whether they are still true.
#pragma once

#include "course/course.hpp"

namespace steps::evidence {

// A name is that of a set, of a lesson, or of a program such as kernels/atomics. No names mean the ladders
// and the held-out kernels. A lesson's solution_work.json is written too.
void record(const Course& course, const Strings& names);

// The recordings that are missing, or whose sources have changed. It runs nothing.
Strings stale_recordings(const Course& course);

// Runs that lesson's benchmark again, and returns the cases whose work is no longer what was recorded.
Strings changed_cases(const Course& course, const std::string& name);

}  // namespace steps::evidence
