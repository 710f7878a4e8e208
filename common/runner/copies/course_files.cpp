// Which files are the course. Every copy is made from this one list: init, handout, install and the archive.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "copies/release.hpp"
#include "system/error.hpp"
#include "system/process.hpp"
#include "system/terminal.hpp"

namespace steps {
namespace {

using Names = std::set<std::string>;

void add_files_on_disk(const Course& course, const std::string& path, Names& files) {
    // What editors, compilers and Python leave behind. No folder of the course has one of these names.
    static const Strings litter = split(
        "build CMakeFiles __pycache__ .git .cache .*_cache .ipynb_checkpoints .idea .vscode .DS_Store *~ #*# "
        ".#* .*.sw? *.bak *.old *.orig *.rej *.tmp *.new *.log *.o *.so *.pyc *.out *.nsys-rep *.ncu-rep "
        "CMakeCache.txt compile_commands.json",
        ' ');
    const fs::path source = course.source_of(path);
    const bool may_be_a_link = !contains(path, "/") || is_lesson_name(after(path, '/'));
    if (fs::is_regular_file(source)) {
        files.insert(path);
    } else if (fs::is_directory(source) && fs::is_symlink(source) && !may_be_a_link) {
        note("steps: leaving out " + path + ", which is a link to a folder");
    } else if (fs::is_directory(source)) {
        for (const fs::directory_entry& entry : fs::directory_iterator(source)) {
            if (const std::string name = entry.path().filename(); !matches_any(litter, name)) {
                add_files_on_disk(course, path + "/" + name, files);
            }
        }
    }
}

// But for those of the lessons that are left out.
Names files_on_disk(const Course& course, const Strings& left_out) {
    Names files;
    for (const std::string& entry : course_entries) {
        add_files_on_disk(course, entry, files);
    }
    Strings unwanted;
    for (const std::string home : {"lessons/", "solutions/", "tests/"}) {
        for (const std::string& lesson : course.own_lessons) {
            add_files_on_disk(course, home + lesson, files);
        }
        for (const std::string& lesson : left_out) {
            unwanted.push_back(home + lesson);
        }
    }
    for (auto file = files.begin(); file != files.end();) {
        file = matches_any(unwanted, *file) ? files.erase(file) : std::next(file);
    }
    return files;
}

// None where there is no git, or where it has not been told of the course.
Names files_in_git(const fs::path& root) {
    Command command({"git", "-C", root, "ls-files", "-z"});
    command.streams = Streams::separate;
    const Strings names = split(run_process(command).output, '\0');
    return has(names, "steps") ? Names(names.begin(), names.end()) : Names();
}

bool has_word(const std::string& text, const std::string& word) {
    const auto is_letter = [&](std::size_t at) {
        return at < text.size() &&
               (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
    };
    for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
        if (!is_letter(at - 1) && !is_letter(at + word.size())) {
            return true;
        }
    }
    return false;
}

// A lesson's folder is where answers and trials get saved under other names, and git is no guide there:
// `git add .` takes an answer in as readily as a figure. So a file is the lesson's own only if one that is
// already in the copy names it. A name with no ending is that of a program that someone has built.
bool is_named_by_its_lesson(const std::string& path, const std::string& lesson, const CopiedFiles& files) {
    const std::string name = path.substr(("lessons/" + lesson + "/").size());
    if (has({"CMakeLists.txt", "README.md", "further.md", "main.cu", "main.cpp", "main.py"}, name)) {
        return true;
    }
    const Strings folders{"lessons/" + lesson, "tests/" + lesson};
    return contains(name, ".") && std::any_of(files.begin(), files.end(), [&](const auto& file) {
               return matches_any(folders, file.first) && has_word(file.second.content, name);
           });
}

bool belongs(const std::string& path, const Strings& lessons, const Names& tracked,
             const CopiedFiles& files) {
    if (path == list_of_newer_lessons) {
        return true;
    }
    const Strings parts = split(path, '/');
    if (parts.size() < 3 || !has({"lessons", "solutions", "tests"}, parts[0]) || !has(lessons, parts[1])) {
        return !matches_any({"lessons", "solutions", "tests/[0-9]*"}, path) &&
               (tracked.empty() || tracked.count(path) > 0);
    }
    const std::string& lesson = parts[1];
    if (starts_with(path, "lessons/")) {
        return is_named_by_its_lesson(path, lesson, files);
    }
    return ends_with(path, ".shipped") || tracked.count(path) > 0 ||
           tracked.count("lessons/" + lesson + "/CMakeLists.txt") == 0;
}

// Without a snapshot there is no telling whether an exercise is the starter or somebody's answer.
CopiedFiles starters(const Course& course, const std::vector<Lesson>& lessons, const Names& on_disk) {
    CopiedFiles files;
    for (const Lesson& each : lessons) {
        const std::string& lesson = each.name;
        for (const std::string& name : each.exercise) {
            const std::string shipped = fmt::format("tests/{}/starter/{}.shipped", lesson, name);
            if (on_disk.count(shipped) == 0) {
                throw Error(
                    fmt::format("lessons/{0}/{1} has no snapshot. If it is the starter, make one: "
                                "cmake -DLESSON={0} -P common/cmake/snapshot_starters.cmake",
                                lesson, name));
            }
            files["lessons/" + lesson + "/" + name] = copy_of(course.source_of(shipped));
        }
    }
    return files;
}

}  // namespace

const Strings course_entries = split(
    "steps README.md LICENSE CMakeLists.txt CMakePresets.json environment.yml pyproject.toml mypy.ini "
    "ruff.toml .clang-format .clang-tidy .clangd .gitattributes .gitignore .ci .devcontainer .github "
    "common docs lessons packaging solutions tests",
    ' ');

CopiedFile copy_of(const fs::path& file) {
    return {read_file(file), (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none};
}

CopiedFiles fresh_course(const fs::path& root) {
    Course outline = outline_with_own_lessons(root);
    for (Lesson& lesson : outline.lessons) {
        describe(outline, lesson);
    }
    return fresh_course(outline, outline.lessons);
}

CopiedFiles fresh_course(const Course& outline, const std::vector<Lesson>& described) {
    const fs::path& root = outline.root;
    const Names on_disk = files_on_disk(outline, lessons_left_out(outline, described));
    const Strings lessons = names_of(described);
    const Names tracked = files_in_git(root);
    CopiedFiles files = starters(outline, described, on_disk);
    const Release record = read_release(root / release_file).value_or(Release());
    Strings strays;
    // Each file that is taken in may name another, so go round until none is.
    for (std::size_t before = std::string::npos; before != files.size();) {
        before = files.size();
        strays.clear();
        for (const std::string& path : on_disk) {
            if (files.count(path) == 0 &&
                (record.fingerprints.count(path) > 0 || belongs(path, lessons, tracked, files))) {
                files[path] = copy_of(outline.source_of(path));
            } else if (files.count(path) == 0) {
                strays.push_back(path);
            }
        }
    }
    if (!strays.empty()) {
        note(
            "steps: leaving out files that seem to be no part of the course "
            "(docs/copies.md says how to keep one):\n  " +
            joined(strays, "\n  "));
    }
    return files;
}

}  // namespace steps
