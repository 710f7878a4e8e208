#include "checking/lesson_check.hpp"

#include <fmt/format.h>

#include "checking/check_run.hpp"
#include "system/gpu.hpp"
#include "system/terminal.hpp"

namespace steps {
namespace {

std::string place_and_card(Backend backend) {
    return place_of(backend) + (backend == Backend::gpu ? " (" + first_gpu().name + ")" : "");
}

// Prints what a check that passed has printed, and the last line if the lesson passes.
Verdict check_everywhere(const Course& course, const Lesson& lesson, const Variant& variant,
                         Preference preference, const Printer& print) {
    const Backend wanted = preference == Preference::gpu ? Backend::gpu : lesson.stand_in();
    if (lesson.hardware != Hardware::cpu && preference != Preference::automatic) {
        if (const std::optional<Obstacle> in_the_way = check_obstacle(course, lesson, variant, wanted)) {
            return Verdict::skip(*in_the_way);
        }
    }
    const Backend first = lesson.humblest_backend();
    if (Verdict compiled = compile_checks(course, lesson, variant, {first}); compiled.failed()) {
        return compiled;
    }
    Strings places;
    const auto shown = [&](const Verdict& verdict) {
        if (verdict.passed()) {
            places.push_back(place_and_card(*verdict.backend));
            print(verdict.message);
        }
        return verdict;
    };
    const std::optional<Obstacle> in_the_way = check_obstacle(course, lesson, variant, first);
    Verdict verdict =
        in_the_way ? Verdict::skip(*in_the_way) : shown(run_check(course, lesson, variant, first));

    std::string remark;
    // What fails in the simulator never reaches a card, where it might hang or pass by luck.
    if (!verdict.failed() && lesson.hardware == Hardware::any && preference != Preference::sim) {
        Verdict on_card = shown(judge(course, lesson, variant, Backend::gpu));
        if (on_card.skipped()) {
            remark = fmt::format(" (skipped on the GPU: {})", on_card.message);
        } else if (on_card.passed() && verdict.skipped() && lesson.has_point) {
            return Verdict::skip(
                {"the values are right on the GPU, but only the simulator can check how they "
                 "were reached, and " +
                 verdict.message});
        } else {
            // Only the simulator runs the last stages.
            on_card.stage = on_card.passed() && verdict.stage ? verdict.stage : on_card.stage;
            verdict = on_card;
        }
    }
    if (verdict.passed()) {
        print(fmt::format("{}: {} {}{}\n", lesson.name, styled("passed", Style::good),
                          joined(places, " and "), remark));
    }
    return verdict;
}

// The student's earlier exercises are linked into this one, so the fault may lie in one of them.
std::string unfinished_need(const Course& course, const Lesson& lesson) {
    for (const std::string& name : lesson.needs) {
        const Lesson& needed = course.find(name);
        if (judge(course, needed, Variant::student(), needed.humblest_backend()).failed()) {
            return finish_first(lesson, needed) + "\n";
        }
    }
    return {};
}

}  // namespace

std::string failure_lines(const Lesson& lesson, const Verdict& verdict) {
    const std::string where = verdict.backend ? " " + place_and_card(*verdict.backend) : "";
    return fmt::format("{}\n{}: {}{}\n", trimmed(verdict.message), lesson.name, styled("failed", Style::bad),
                       verdict.compile_error() ? " to compile" : where);
}

std::string skip_line(const Lesson& lesson, const std::string& reason) {
    return fmt::format("{}: {}: {}\n", lesson.name, styled("skipped", Style::warning), reason);
}

std::string finish_first(const Lesson& lesson, const Lesson& needed) {
    return fmt::format("{} builds on {}. Finish that first: ./steps check {}", lesson.name, needed.name,
                       needed.handle());
}

Verdict check_lesson(const Course& course, const Lesson& lesson, const Variant& variant,
                     Preference preference, const Printer& print) {
    std::string report;
    const Printer keep_and_print = [&](const std::string& lines) {
        report += lines;
        if (print && !lines.empty()) {
            print(lines);
        }
    };
    Verdict verdict = check_everywhere(course, lesson, variant, preference, keep_and_print);
    if (verdict.skipped()) {
        keep_and_print(skip_line(lesson, verdict.message));
    } else if (verdict.failed()) {
        keep_and_print(failure_lines(lesson, verdict));
        keep_and_print(variant.is_student() ? unfinished_need(course, lesson) : "");
    }
    verdict.report = report;
    return verdict;
}

}  // namespace steps
