#include "grade/clean_tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "course/workspace.hpp"
#include "grade/state.hpp"
#include "system/error.hpp"
#include "system/process.hpp"

namespace steps {
namespace {

using Paths = std::set<fs::path>;  // relative to a course's root

// Adds the files under `folder`, but for hidden ones, pages, and the entries of `folder` in `left_out`.
void add_files(Paths& files, const Course& course, const fs::path& folder, const Strings& left_out = {}) {
    for (const fs::path& entry : entries_of(course.source_of(folder))) {
        const fs::path name = entry.filename();
        if (has(left_out, name.string()) || starts_with(name.string(), ".") || name == "__pycache__" ||
            has({".md", ".svg"}, name.extension().string())) {
            continue;
        }
        if (std::error_code ignored; fs::is_directory(entry, ignored)) {
            add_files(files, course, folder / name);
        } else if (fs::is_regular_file(entry, ignored)) {
            files.insert(folder / name);
        }
    }
}

Paths shared_files(const Course& course) {
    Paths files{"CMakeLists.txt"};
    add_files(files, course, "common", {"runner"});
    add_files(files, course, "packaging");
    return files;
}

void add_check(Paths& files, const Course& course, const std::string& lesson) {
    add_files(files, course, fs::path("tests") / lesson,
              {"starter", "right", "wrong", "further", "bench.cu", "bench.py", "bench.cmake"});
}

// An unchanged file keeps its date, and so is not compiled again. Says whether it has changed.
bool update(const fs::path& file, const std::string& content) {
    if (fs::exists(file) && read_file(file) == content) {
        return false;
    }
    fs::create_directories(file.parent_path());
    write_file(file, content);
    return true;
}

// The next submission could read these. And the build tool goes by dates, on which a mark must not hang.
void remove_what_students_built(const Course& tree, const Lesson& next, const Strings& kept_lessons) {
    const auto remove_from = [](const fs::path& folder, const char* part_of_name) {
        for (const fs::path& entry : entries_of(folder)) {
            if (contains(entry.filename().string(), part_of_name)) {
                fs::remove_all(entry);
            }
        }
    };
    for (const fs::path& lesson : entries_of(tree.build_dir / "lessons")) {
        if (!has(kept_lessons, lesson.filename().string())) {
            remove_from(lesson / "CMakeFiles", ".student.");
        }
        // A lesson in Python has its own objects of the solutions that it builds on.
        if (lesson.filename() != next.name) {
            remove_from(lesson / "CMakeFiles", ".earlier_student.");
        }
    }
    remove_from(tree.build_dir / "resources", ".student.");
    for (const char* folder : {"bin", "python", "last_built"}) {
        remove_from(tree.build_dir / folder, "");
    }
}

std::vector<fs::path> objects_of(const Course& tree, const Lesson& lesson) {
    std::vector<fs::path> objects;
    for (const Backend backend : {Backend::cpu, Backend::sim, Backend::gpu}) {
        const fs::path folder = tree.build_dir / "lessons" / lesson.name / "CMakeFiles" /
                                (lesson.objects_target(Variant::student(), backend) + ".dir");
        std::error_code ignored;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder, ignored)) {
            if (entry.path().extension() == ".o") {
                objects.push_back(entry.path());
            }
        }
    }
    return objects;
}

bool is_foreign_answer(const Course& original, const Course& tree, const Lesson& lesson,
                       const fs::path& file) {
    const std::string name = file.filename();
    // The simulator compiles each source through a one-line file in the build folder.
    if ((file.parent_path() == tree.folder(lesson) && has(lesson.exercise, name)) ||
        lies_in(file, tree.build_dir / "lessons" / lesson.name)) {
        return false;
    }
    const bool is_header = has({".h", ".hpp", ".cuh"}, file.extension().string());
    return (!is_header && (contains(name, ".cu") || contains(name, ".cpp"))) || has(lesson.exercise, name) ||
           lies_in(file, original.root / "solutions") || lies_in(file, original.own_folder / "solutions");
}

}  // namespace

Sources solution_of(const Course& course, const Lesson& lesson) {
    Sources sources;
    for (const std::string& name : lesson.exercise) {
        sources[name] = read_file(course.folder(lesson, Variant::solution()) / name);
    }
    return sources;
}

std::string check_digest(const Course& course, const Lesson& lesson) {
    Paths files = shared_files(course);
    for (const std::string& name : lesson.linked()) {
        add_files(files, course, "lessons/" + name, course.find(name).exercise);
        add_check(files, course, name);
    }
    for (const std::string& name : lesson.needs) {
        add_files(files, course, fs::path("solutions") / name, {"further"});
    }
    std::string summary;
    for (const fs::path& file : files) {
        summary += fmt::format("{} {}\n", file.string(), digest(read_file(course.source_of(file))));
    }
    return digest(summary);
}

Course clean_tree(const Course& original, const std::vector<Lesson>& lessons, int number) {
    const fs::path build_dir = original.build_dir.parent_path() / fmt::format("grade-{}", number);
    const fs::path root = build_dir.string() + "-course";
    Paths copied = shared_files(original);
    Paths exercises;
    for (const Lesson& lesson : original.lessons) {
        add_check(copied, original, lesson.name);  // one check may include a header of another
    }
    for (const Lesson& chosen : lessons) {
        for (const std::string& name : chosen.linked()) {
            const Lesson& lesson = original.find(name);
            add_files(copied, original, "lessons/" + name, lesson.exercise);
            for (const std::string& file : lesson.exercise) {
                exercises.insert(fs::path("lessons") / name / file);
            }
        }
    }
    fs::create_directories(root);
    const std::vector<fs::path> present(fs::recursive_directory_iterator(root), {});
    for (const fs::path& file : present) {
        if (!fs::is_directory(fs::symlink_status(file)) && copied.count(file.lexically_relative(root)) == 0) {
            fs::remove(file);
        }
    }
    for (const fs::path& file : copied) {
        update(root / file, read_file(original.source_of(file)));
    }
    // CMake makes no targets for an exercise that is not there.
    for (const fs::path& file : exercises) {
        update(root / file, "");
    }
    if (fs::exists(original.root / ".deps")) {
        fs::create_directory_symlink(original.root / ".deps", root / ".deps");
    }
    return open_course({root, build_dir});
}

void place(const Course& original, const Course& tree, const Lesson& lesson, const Sources& sources) {
    Strings still_solved;
    for (const Lesson& each : tree.lessons) {
        Sources texts = has(lesson.needs, each.name) ? solution_of(original, each) : Sources{};
        bool changed = false;
        for (const std::string& name : each.exercise) {
            changed |=
                update(tree.folder(each) / name, each.name == lesson.name ? sources.at(name) : texts[name]);
        }
        if (has(lesson.needs, each.name) && !changed) {
            still_solved.push_back(each.name);
        }
    }
    remove_what_students_built(tree, lesson, still_solved);
}

// The compiler's own list of what it read cannot be fooled by macros or by the spelling of a path.
bool includes_an_answer(const Course& original, const Course& tree, const Lesson& lesson) {
    Command command({"ninja", "-t", "deps"});
    command.directory = tree.build_dir;
    for (const fs::path& object : objects_of(tree, lesson)) {
        command.arguments.push_back(object.lexically_relative(tree.build_dir));
    }
    const ProcessResult listed = run_process(command);
    if (!listed.succeeded()) {
        throw Error(fmt::format("ninja {}\n{}", listed.how_it_ended(), listed.output));
    }
    const Strings lines = lines_of(listed.output);
    return std::any_of(lines.begin(), lines.end(), [&](const std::string& line) {
        std::error_code ignored;
        return starts_with(line, " ") &&
               is_foreign_answer(original, tree, lesson,
                                 fs::canonical(tree.build_dir / trimmed(line), ignored));
    });
}

}  // namespace steps
