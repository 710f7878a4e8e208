#include "commands/grade_class.hpp"

#include <fmt/format.h>

#include <limits>
#include <set>

#include "course/workspace.hpp"
#include "grade/marks/credit.hpp"
#include "system/error.hpp"
#include "system/terminal.hpp"

namespace steps {
namespace {

// All that a mark depends on, but for the student's files.
std::string conditions_of(const Course& course, const Lesson& lesson, const Rules& rules) {
    return fmt::format("{} {} {} {} {} {} {} {}{}", lesson.name, check_digest(course, lesson), rules.seed,
                       rules.check_seconds, rules.compile_seconds, rules.mebibytes,
                       card_obstacle(course, lesson).has_value(), toolchain_fingerprint(course.root),
                       rules.sandbox ? "sandbox" : "");
}

std::string key_of(std::string conditions, const Sources& sources) {
    for (const auto& [name, text] : sources) {
        conditions += fmt::format("\n{} {}\n{}", name, text.size(), text);
    }
    return digest(conditions);
}

// What a starter passes by itself earns nothing, so it is checked like a submission where that matters.
void find_starter_stages(GradedClass& graded, const Course& course, const std::vector<Lesson>& lessons,
                         const Rules& rules, const GradingState& state, int jobs) {
    std::vector<Task> tasks;
    std::map<std::size_t, std::string> keys;
    for (std::size_t i = 0; i < lessons.size(); ++i) {
        if (needs_starter_stage(graded, i)) {
            keys[i] = key_of(conditions_of(course, lessons[i], rules), graded.lessons[i].starter);
            if (!state.is_settled(keys[i])) {
                tasks.push_back({keys[i], lessons[i].name, "the starter", graded.lessons[i].starter});
            }
        }
    }
    state.forget_claims();
    run_tasks(course, lessons, tasks, rules, state, jobs);
    for (const auto& [i, key] : keys) {
        if (!state.is_settled(key)) {
            throw Error("the starter of " + lessons[i].name +
                        " could not be checked. Run the command again.");
        }
        const Grade starter = state.result(key).value();
        graded.lessons[i].starter_stage =
            starter.mark == Mark::pass ? std::numeric_limits<int>::max() : starter.stage;
    }
}

}  // namespace

GradedClass grade_class(const Course& course, const std::vector<Lesson>& lessons,
                        const std::vector<Work>& students, Rules rules, const Marking& marking,
                        const GradingState& state, int jobs) {
    rules.seed = state.seed();
    GradedClass graded{rules.seed, {}, {}, rules.sandbox.has_value()};
    for (const Work& student : students) {
        graded.students.push_back(
            {student.name, std::vector<Grade>(lessons.size()), student.identity, student.notes});
    }

    std::vector<Task> tasks;
    std::multimap<std::string, Grade*> awaited;  // by the key of the result
    std::set<std::string> known;
    for (std::size_t column = 0; column < lessons.size(); ++column) {
        const Lesson& lesson = lessons[column];
        graded.lessons.push_back({lesson.name, lesson.title});
        const std::optional<Grade> for_all = grade_if_uncheckable(course, lesson);
        const std::string conditions = conditions_of(course, lesson, rules);
        for (std::size_t row = 0; row < students.size(); ++row) {
            Grade& grade = graded.students[row].grades[column];
            const Submission submission =
                for_all ? Submission{{}, for_all} : students[row].submissions.at(lesson.name);
            grade = submission.refusal.value_or(Grade{});
            grade.late = submission.late;
            if (submission.refusal) {
                continue;
            }
            grade.sources = submission.sources;
            const std::string key = key_of(conditions, submission.sources);
            if (state.is_settled(key)) {
                known.insert(key);
            } else if (awaited.count(key) == 0) {
                tasks.push_back({key, lesson.name, students[row].name, submission.sources});
            }
            awaited.emplace(key, &grade);
        }
    }

    marking.require_fit(graded);
    note(fmt::format("Students: {}. Checks to run: {}. Kept from an earlier run: {}.", students.size(),
                     tasks.size(), known.size()));
    run_tasks(course, lessons, tasks, rules, state, jobs);
    for (const auto& [key, grade] : awaited) {
        std::optional<Grade> result = state.result(key);
        if (!result) {
            throw Error("a result has gone from the folder of the reports. Run the command again.");
        }
        result->sources = grade->sources;
        result->late = grade->late;
        *grade = *result;
    }
    add_lesson_facts(graded, course, marking.weights());
    find_starter_stages(graded, course, lessons, rules, state, jobs);
    return graded;
}

}  // namespace steps
