// `steps submit`.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "checking/lesson_check.hpp"
#include "commands/command_line.hpp"
#include "packages/need.hpp"
#include "student/attempt.hpp"
#include "system/archive.hpp"
#include "system/error.hpp"
#include "system/printable.hpp"
#include "system/terminal.hpp"
#include "update/own_files.hpp"

namespace steps {
namespace {

using Packed = std::map<std::string, std::string>;  // contents, by their paths in the zip and in the course

std::string path_in_zip(const Lesson& lesson, const std::string& file) {
    return "lessons/" + lesson.name + "/" + file;
}

bool is_begun(const Course& course, const Lesson& lesson) {
    return std::any_of(lesson.exercise.begin(), lesson.exercise.end(), [&](const std::string& file) {
        const fs::path path = course.folder(lesson) / file;
        return fs::exists(path) &&
               fingerprint(read_file(path)) != fingerprint(text_of(course.shipped(lesson, file)));
    });
}

// What is said of a lesson, and whether that is a pass.
struct Remark {
    std::string words;
    bool passes = false;
};

// A verdict on record is not enough: it says nothing of the headers that an exercise includes.
Remark check_packed(const Course& course, const Lesson& lesson, const Packed& packed, Preference preference) {
    note("Checking " + lesson.name);
    const Attempt attempt(course, lesson);
    const Verdict verdict = check_lesson(course, lesson, Variant::student(), preference);
    bool saved = attempt.overtaken();
    for (const std::string& name : lesson.linked()) {
        for (const std::string& file : course.find(name).exercise) {
            const auto found = packed.find(path_in_zip(course.find(name), file));
            saved =
                saved || (found != packed.end() && found->second != text_of(course.source_of(found->first)));
        }
    }
    if (saved) {
        return {"not checked: it was saved after it was packed. Submit again."};
    }
    attempt.record(verdict, preference);
    if (verdict.skipped()) {
        return {"not checked: " + printable_line(verdict.message)};
    }
    if (verdict.failed()) {
        return {fmt::format("{}: {}. See ./steps check {}", styled("fails", Style::bad),
                            printable_line(verdict.kind), lesson.handle())};
    }
    return {styled("passes", Style::good), true};
}

Remark remark_on(const Course& course, const Lesson& lesson, const Packed& packed,
                 std::optional<Preference> check, const std::optional<Release>& own) {
    for (const std::string& file : lesson.exercise) {
        if (packed.count(path_in_zip(lesson, file)) == 0) {
            return {fmt::format("{}: {} is missing", styled("fails", Style::bad), file)};
        }
    }
    if (!is_begun(course, lesson)) {
        return {"not begun"};
    }
    Remark remark = check ? check_packed(course, lesson, packed, *check) : Remark{"not checked"};
    if (const Strings outside = students_files_behind(course, lesson, own); !outside.empty()) {
        return {fmt::format(
            "{}, but relies on your {}, which is not handed in",
            remark.passes ? styled("may fail", Style::warning) + ": it passes here" : remark.words,
            printable_line(joined(outside, " and ")))};
    }
    return remark;
}

int submit(CommandLine& line) {
    std::string list;
    std::string out = "submission.zip";
    bool unchecked = false;
    Preference preference = Preference::automatic;
    line.text("--lessons", list, "Only these, such as 1-9,17").shown_as("LIST");
    line.text("--out", out, "The zip to write, in place of submission.zip").shown_as("FILE");
    line.flag("--no-check", unchecked, "Only pack the files");
    line.placement(preference);
    line.parse();
    if (!ends_with(in_lower_case(out), ".zip") || fs::is_directory(out)) {
        line.refuse("--out takes the name of a file that ends in .zip");
    }
    if (access(fs::absolute(out).parent_path().c_str(), W_OK) != 0) {
        throw file_error("write", printable_line(out));
    }
    const auto chosen = [&](const Course& course) {
        return line.was_given("--lessons") ? lessons_in_list(course, list) : course.lessons;
    };
    Packed packed;
    std::vector<Lesson> begun;
    std::size_t width = 0;
    for (const Lesson& lesson : chosen(line.course())) {
        for (const std::string& file : lesson.exercise) {
            if (const fs::path path = line.course().folder(lesson) / file; fs::is_regular_file(path)) {
                packed[path_in_zip(lesson, file)] = read_file(path);
            }
        }
        if (!unchecked && is_begun(line.course(), lesson)) {
            begun.push_back(lesson);
        }
        width = std::max(width, lesson.name.size());
    }
    if (packed.empty()) {
        throw Error("these lessons have no exercise files to pack");
    }
    // First, so that a student who cannot wait for the checks has the zip.
    write_file(out, zip_of(packed));
    say(fmt::format("Packed {} file{} into {}\n\n", packed.size(), packed.size() == 1 ? "" : "s",
                    printable_line(fs::absolute(out).string())));

    const Course course =
        begun.empty() ? line.course() : equipped(line.course(), begun, Use::check, preference);
    const std::optional<Release> own = own_files(course.root);
    const std::vector<Lesson> lessons = chosen(course);
    int passing = 0;
    for (const Lesson& lesson : lessons) {
        const Remark remark =
            remark_on(course, lesson, packed, unchecked ? std::nullopt : std::optional(preference), own);
        passing += remark.passes ? 1 : 0;
        say(fmt::format("{:{}}  {}", lesson.name, width, remark.words));
    }
    if (!unchecked) {
        say(fmt::format("\n{} of {} lessons pass.", passing, lessons.size()));
    }
    return exit_passed;
}

}  // namespace

extern const Subcommand submit_command{"submit", "Pack your exercises into one zip, and say which pass",
                                       submit};

}  // namespace steps
