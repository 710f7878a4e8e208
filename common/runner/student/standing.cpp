#include "student/standing.hpp"

#include <fmt/format.h>

#include "checking/check_run.hpp"
#include "course/program.hpp"
#include "student/attempt.hpp"
#include "student/progress_file.hpp"
#include "student/recheck.hpp"
#include "system/terminal.hpp"

namespace steps {
namespace {

Standing standing_of(const Course& course, const Lesson& lesson, const LessonRecord& record) {
    const std::string key = content_key(course, lesson);
    if (has(record.passed, key)) {
        const auto check = record.checks.find(key);
        const bool is_new =
            check != record.checks.end() && check->second != check_key(course.root, lesson.name);
        return {&lesson, Stage::done, is_new ? "its check has changed since it passed" : ""};
    }
    for (const std::string& earlier : record.passed.empty() ? Strings() : earlier_keys(course, lesson)) {
        if (has(record.passed, earlier)) {
            return {&lesson, Stage::done, "a starter that it uses has changed since it passed"};
        }
    }
    if (const std::optional<Obstacle> in_the_way = lesson_obstacle(course, lesson)) {
        // `check` installs the packages that a lesson needs, so only a missing card is final before it has
        // tried.
        const bool no_card = lesson.hardware == Hardware::gpu && card_obstacle(course, lesson);
        if (no_card || record.skip_reason == in_the_way->reason) {
            return {&lesson, Stage::skipped, in_the_way->reason};
        }
        return {&lesson, Stage::to_do, in_the_way->reason + "; check offers to install what it can"};
    }
    if (record.skipped == key) {
        return {&lesson, Stage::skipped, record.skip_reason};
    }
    return {&lesson, Stage::to_do, record.passed.empty() ? "" : "changed since it passed"};
}

}  // namespace

std::optional<Obstacle> lesson_obstacle(const Course& course, const Lesson& lesson) {
    // Without a card, it matters little which of its libraries are missing too.
    if (lesson.hardware == Hardware::gpu && card_obstacle(course, lesson)) {
        return card_obstacle(course, lesson);
    }
    std::optional<Obstacle> found =
        check_obstacle(course, lesson, Variant::student(), lesson.humblest_backend());
    // A card can stand in for the simulator, unless the check needs the simulator's record.
    const bool card_will_do = lesson.hardware == Hardware::any && !lesson.has_point;
    if (found && card_will_do && !check_obstacle(course, lesson, Variant::student(), Backend::gpu)) {
        return std::nullopt;
    }
    return found;
}

std::vector<Standing> standings(const Course& course) {
    Records records = read_progress(course.root);
    std::vector<Standing> all;
    all.reserve(course.lessons.size());
    for (const Lesson& lesson : course.lessons) {
        all.push_back(standing_of(course, lesson, records[lesson.name]));
    }
    return all;
}

std::string Standing::aside() const {
    return remark.empty() ? "" : " (" + replaced(remark, "\n", " ") + ")";
}

std::vector<Lesson> worth_checking_again(const std::vector<Standing>& all) {
    std::vector<Lesson> lessons;
    for (const Standing& standing : all) {
        if (standing.stage == Stage::done && !standing.remark.empty()) {
            lessons.push_back(*standing.lesson);
        }
    }
    return lessons;
}

const Standing* next_to_do(const std::vector<Standing>& all) {
    for (const Standing& standing : all) {
        if (standing.stage == Stage::to_do) {
            return &standing;
        }
    }
    return nullptr;
}

std::string summary_of(const std::vector<Standing>& all) {
    int done = 0;
    int skipped = 0;
    for (const Standing& standing : all) {
        done += standing.stage == Stage::done ? 1 : 0;
        skipped += standing.stage == Stage::skipped ? 1 : 0;
    }
    return fmt::format("{} of {} lessons done{}.", done, all.size(),
                       skipped == 0 ? "" : fmt::format(", {} skipped on this machine", skipped));
}

std::string introduction(const Course& course, const Lesson& lesson) {
    std::string text = fmt::format("{}: {}\n  Read   {}\n", styled(lesson.name, Style::bold), lesson.title,
                                   short_path(course, course.folder(lesson) / "README.md"));
    for (const std::string& file : lesson.exercise) {
        text += fmt::format("  Edit   {}\n", short_path(course, course.folder(lesson) / file));
    }
    return text;
}

}  // namespace steps
