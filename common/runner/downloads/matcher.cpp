#include "downloads/matcher.hpp"

#include <algorithm>

#include "downloads/paths.hpp"
#include "grade/marks/tokens.hpp"

namespace steps {
namespace {

using Test = std::function<bool(const Exercise&)>;

Exercises those(const Exercises& exercises, const Test& test) {
    Exercises passed;
    std::copy_if(exercises.begin(), exercises.end(), std::back_inserter(passed),
                 [&](const Exercise* exercise) { return test(*exercise); });
    return passed;
}

// A clue that fits none of them is no clue.
bool narrow(Exercises& exercises, const Test& test) {
    const Exercises passed = those(exercises, test);
    exercises = passed.empty() ? exercises : passed;
    return !passed.empty();
}

Exercises graded_among(const Exercises& exercises) {
    return those(exercises, [](const Exercise& exercise) { return exercise.graded; });
}

Words in_both(const Words& some, const Words& others) {
    Words both;
    std::set_intersection(some.begin(), some.end(), others.begin(), others.end(),
                          std::inserter(both, both.end()));
    return both;
}

bool has_more(const Words& more, const Words& fewer) {
    return more.size() > fewer.size() && std::includes(more.begin(), more.end(), fewer.begin(), fewer.end());
}

Strings code_of(const std::string& name, const std::string& text) {
    return tokens_of(Sources{{name, text}});
}

// An exercise is out if the file shares more with another, or shares the same and lacks less of that other.
void narrow_by_text(Exercises& fits, const std::string& text) {
    const std::string heading = lesson_number_in_heading(text);
    narrow(fits, [&](const Exercise& exercise) { return exercise.lesson->number() == heading; });

    const Words comments = long_comments_in(text);
    narrow(fits, [&](const Exercise& exercise) {
        return those(fits,
                     [&](const Exercise& other) {
                         return has_more(in_both(other.comments, comments),
                                         in_both(exercise.comments, comments));
                     })
            .empty();
    });

    const Words used = names_used_in(text);
    narrow(fits, [&](const Exercise& exercise) {
        const Words shared = in_both(exercise.names, used);
        return those(fits,
                     [&](const Exercise& other) {
                         const Words theirs = in_both(other.names, used);
                         return has_more(theirs, shared) || (!shared.empty() && theirs == shared &&
                                                             has_more(exercise.names, other.names));
                     })
            .empty();
    });
}

}  // namespace

bool Exercise::is_untouched(const HandedFile& file) const {
    return file.problem.empty() &&
           (trimmed(file.text).empty() || code_of(name, file.text) == code_of(name, starter));
}

Matcher::Matcher(const Course& course, const std::vector<Lesson>& graded) : course_(course) {
    for (const Lesson& lesson : course.lessons) {
        const bool is_graded = std::any_of(graded.begin(), graded.end(),
                                           [&](const Lesson& each) { return each.name == lesson.name; });
        for (const std::string& name : lesson.exercise) {
            const std::string starter = text_of(course.shipped(lesson, name));
            exercises_.push_back(
                {&lesson, name, is_graded, starter, long_comments_in(starter), names_defined_in(starter)});
        }
        for (const fs::path& file : entries_of(course.folder(lesson))) {
            if (!has(lesson.exercise, file.filename().string())) {
                other_files_.insert(plain_name(file.filename()));
            }
        }
    }
}

// The exercise's own name, then a name that holds it, then any name on a file that has its functions.
void Matcher::fit_by_name(Match& match) const {
    const std::string name = plain_name(last_part(match.file->path));
    Exercises all;
    for (const Exercise& exercise : exercises_) {
        if (fs::path(plain_name(exercise.name)).extension() == fs::path(name).extension()) {
            all.push_back(&exercise);
        }
    }
    match.fits = those(all, [&](const Exercise& exercise) { return plain_name(exercise.name) == name; });
    narrow(match.fits, [&](const Exercise& exercise) {  // part-1.cu may be an exercise's own name
        return in_lower_case(exercise.name) == in_lower_case(last_part(match.file->path));
    });
    // A file with a main() is a program of its own.
    const Words used = match.fits.empty() ? names_used_in(match.file->text) : Words{};
    if (!match.fits.empty() || used.count("main") > 0) {
        return;
    }
    match.renamed = true;
    const std::string words = " " + joined(words_in(fs::path(name).stem()), " ") + " ";
    match.fits = those(all, [&](const Exercise& exercise) {
        return contains(words, " " + joined(words_in(before(exercise.name, '.')), " ") + " ");
    });
    if (match.fits.empty() && other_files_.count(name) == 0) {
        match.fits = those(all, [&](const Exercise& exercise) {
            const Words shared = in_both(exercise.names, used);
            return std::any_of(shared.begin(), shared.end(),
                               [](const std::string& each) { return each[0] != '"'; });
        });
    }
}

// Whether a part of the path names a lesson. The nearest to the file counts.
bool Matcher::fit_by_path(Match& match) const {
    const Strings parts = parts_of(in_lower_case(match.file->path));
    const std::string name = plain_name(parts.back());
    for (std::size_t at = parts.size(); at-- > 0;) {
        const Words numbers = lesson_numbers_in(parts[at], course_.lessons, Certainty::sure);
        // In a lesson's own folder, or if the lesson ships a file of this name, it is that lesson's or
        // none's.
        for (const Lesson& lesson : course_.lessons) {
            const bool ships_it = numbers == Words{lesson.handle()} && !has(lesson.exercise, name) &&
                                  other_files_.count(name) > 0 && fs::exists(course_.folder(lesson) / name);
            if (ships_it || in_lower_case(lesson.name) == parts[at]) {
                match.fits = those(match.fits, [&](const Exercise& exercise) {
                    return exercise.lesson == &lesson && !ships_it;
                });
                return true;
            }
        }
        if (narrow(match.fits,
                   [&](const Exercise& exercise) { return numbers.count(exercise.lesson->number()) > 0; })) {
            return true;
        }
        if (at > 0 && parts[at - 1] == "lessons" && is_like_a_lesson(parts[at])) {
            match.fits.clear();  // a lesson that this course has not
            return true;
        }
    }
    return false;
}

// Lesson 07 has an add.cu that is no exercise.
bool Matcher::is_shipped_as_it_is(const HandedFile& file) const {
    const std::string name = plain_name(last_part(file.path));
    return other_files_.count(name) > 0 &&
           std::any_of(exercises_.begin(), exercises_.end(), [&](const Exercise& exercise) {
               return exercise.graded && !has(exercise.lesson->exercise, name) && !file.text.empty() &&
                      text_of(course_.folder(*exercise.lesson) / name) == file.text;
           });
}

Match Matcher::match(const HandedFile& file) const {
    Match match{&file};
    if (file.is_source) {
        fit_by_name(match);
    }
    const bool path_tells = !match.fits.empty() && fit_by_path(match);
    if (match.fits.empty() || (!path_tells && is_shipped_as_it_is(file))) {
        return {&file};
    }
    const Exercises by_path = graded_among(match.fits);
    if (match.fits.size() > 1) {
        narrow_by_text(match.fits, file.text);
    }
    const Strings parts = parts_of(file.path);
    for (auto part = parts.rbegin(); part != parts.rend() && graded_among(match.fits).size() > 1; ++part) {
        const Words numbers = lesson_numbers_in(*part, course_.lessons, Certainty::likely);
        narrow(match.fits, [&](const Exercise& exercise) {
            return exercise.graded && numbers.count(exercise.lesson->number()) > 0;
        });
    }
    // Students begin a lesson from their answer to the one before, heading and all.
    if (!narrow(match.fits, [](const Exercise& exercise) { return exercise.graded; }) &&
        by_path.size() == 1 && !match.fits.front()->is_untouched(file)) {
        match.fits = by_path;
        match.doubtful = true;
    }
    match.untouched = match.fits.front()->is_untouched(file);
    match.inferred = by_path.size() > 1;
    return match;
}

}  // namespace steps
