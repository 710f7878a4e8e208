// Copies of the course. A copy is put together in memory, and written only when it is whole.
#pragma once

#include <map>
#include <string>

#include "course/course.hpp"

namespace steps {

struct CopiedFile {
    std::string content;
    bool executable = false;
};

CopiedFile copy_of(const fs::path& file);

// By their paths from the top of the course.
using CopiedFiles = std::map<std::string, CopiedFile>;

// The files and folders at the top of the course.
extern const Strings course_entries;

// A course of which only the folders and the lessons' names are known. Throws Error for a bad
// own-lessons.txt.
Course outline_of(const fs::path& root);
Course outline_with_own_lessons(const fs::path& root);

// Fills in the exercise, and what the lesson's own CMakeLists.txt says that it needs.
void describe(const Course& outline, Lesson& lesson);

Strings names_of(const std::vector<Lesson>& lessons);
Strings lessons_left_out(const Course& outline, const std::vector<Lesson>& chosen);

// The course with each exercise as it was shipped. Says which files it passes over.
CopiedFiles fresh_course(const Course& outline, const std::vector<Lesson>& described);
// The same, with all the lessons of the course in `root`.
CopiedFiles fresh_course(const fs::path& root);

// Takes out what only the other lessons use. Throws a usage Error if a chosen lesson builds on one of those.
void make_part(const Course& outline, const std::vector<Lesson>& chosen, CopiedFiles& files);

// Throws an Error, with the command that mends it, if a starter has changed since its snapshot.
void refuse_stale_starters(const Course& outline, const std::vector<Lesson>& chosen);

// Takes out all that gives an answer away, and rewrites the pages to suit.
void make_handout(CopiedFiles& files);

// A page of a handout that holds just these files.
std::string handout_page(const std::string& path, const CopiedFiles& files);

// Makes the README of a copy list these lessons too, after its last.
void list_in_readme(const Strings& lessons, CopiedFiles& files);
void mark_readme_as_part(CopiedFiles& files);

// The number of the copy's first lesson, as a student would type it.
std::string first_lesson_of(const CopiedFiles& files);

// One word of a command that someone will paste.
std::string for_a_shell(const std::string& word);

void write_files(const CopiedFiles& files, const fs::path& folder);

enum class Copy { fresh, handout };

struct HandoutOptions {
    std::string lessons = "all";
    bool keep_snapshots = false;
};

// Copies the course into a new or an empty folder, all of it or nothing, and prints how to begin there. The
// course may be read-only.
void lay_out(Copy copy, const std::string& given, const HandoutOptions& options = {});

}  // namespace steps
