// What `steps profile` adds where there is no GPU: the counts and the estimate at a size that fills a card.
#pragma once

#include <string>

#include "course/course.hpp"
#include "workload/workload.hpp"

namespace steps {

// One case: its figures beside the solution's, its counts by line, and what to try. `solution` may be null.
std::string case_profile(const CaseWork& work, const std::string& heading, const CaseWork* solution,
                         const estimate::CardModel& card);

// Runs the exercise's cases of the benchmark in the simulator, and returns all that there is to say. The
// solution's figures come from its recording. Throws an Error if the benchmark cannot be built, or fails.
std::string estimated_profile(const Course& course, const Lesson& lesson, const Variant& variant);

}  // namespace steps
