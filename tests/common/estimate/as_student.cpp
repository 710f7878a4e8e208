// Usage: estimate_as_student BUILD FOLDER LESSON
// Prints the estimate of `steps profile` as in a handout with no toolkit: the lesson's exercise and its
// recording are those in FOLDER, and it has no solution.
#include "profile/estimates.hpp"
#include "system/error.hpp"
#include "system/terminal.hpp"

int main(int argc, char** argv) {
    const steps::Strings words(argv + 1, argv + argc);
    return steps::guarded_main([&] {
        steps::Course course = steps::read_manifest(words.at(0));
        course.own_folder = words.at(1);
        course.own_lessons = {words.at(2)};
        course.cuda_missing = "there is no toolkit";
        steps::Lesson lesson = course.find(words[2]);
        lesson.has_solution = false;
        steps::say(steps::estimated_profile(course, lesson, steps::Variant::student()));
        return steps::exit_passed;
    });
}
