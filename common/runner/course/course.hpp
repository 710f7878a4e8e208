// The lessons and the state of their build, as CMake wrote them to manifest.json.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "system/system.hpp"
#include "system/text.hpp"

namespace steps {

// What a lesson's code is built for.
enum class Backend : std::uint8_t { cpu, sim, gpu };
enum class Hardware : std::uint8_t { cpu, any, gpu };

std::string name_of(Backend backend);

// One version of a lesson's exercise files.
struct Variant {
    std::string name;

    static Variant student() { return {"student"}; }
    static Variant solution() { return {"solution"}; }
    static Variant starter() { return {"starter"}; }
    static Variant further() { return {"further"}; }  // the solution and its further/; it has only a check
    static Variant right(const std::string& answer) { return {"right_" + answer}; }
    static Variant wrong(const std::string& answer) { return {"wrong_" + answer}; }

    [[nodiscard]] bool is_student() const { return name == "student"; }
    [[nodiscard]] bool is_solution() const { return name == "solution"; }
};

// Such as 04_one_block.
bool is_lesson_name(const std::string& name);

struct Lesson {
    std::string name;  // its folder: a number of two digits, an underscore, and words
    std::string title;
    Hardware hardware = Hardware::any;
    int needs_sm = 0;   // 80 if no card below sm_80 can run it; 0 if every card of the course can
    Strings exercise;   // file names
    Strings needs;      // earlier lessons whose exercises it links
    Strings libraries;  // all that it names or inherits, installed or not
    Strings labels;
    Strings fast_with;  // options of its program that ask for too much work for a checked run
    Strings targets;
    std::string starter_fails;
    std::string left_out;        // why it cannot be built here; empty if it can
    std::string bench_left_out;  // likewise, of its benchmark alone
    bool starter_does_not_compile = false;
    bool in_python = false;  // then the CPU stands in for a GPU, since Python cannot load the simulator
    bool has_solution = false;
    bool has_point = false;  // its check also holds the lesson's point, by the simulator's record
    bool has_bench = false;
    bool gives_up_number = false;  // to an instructor's lesson that had it first
    bool gives_up_words = false;
    bool further_needs_sm_90a = false;

    [[nodiscard]] std::string number() const { return name.substr(0, 2); }
    // The least that a user must type to name it.
    [[nodiscard]] std::string handle() const { return gives_up_number ? name : number(); }
    [[nodiscard]] Strings linked() const { return needs + Strings{name}; }
    [[nodiscard]] Backend humblest_backend() const;
    // Then Thrust's own host backend stands in for a GPU, since the simulator does not run Thrust.
    [[nodiscard]] bool on_thrust() const { return has(libraries, "thrust"); }
    // What --sim asks for.
    [[nodiscard]] Backend stand_in() const { return in_python || on_thrust() ? Backend::cpu : Backend::sim; }

    // The names that lesson_targets.cmake gives. A target that cannot be built here is not in `targets`.
    [[nodiscard]] std::string program_target(const Variant& variant, Backend backend) const;
    [[nodiscard]] std::string fast_target(const Variant& variant) const;
    [[nodiscard]] std::string check_target(const Variant& variant, Backend backend) const;
    [[nodiscard]] std::string objects_target(const Variant& variant, Backend backend) const;
    [[nodiscard]] std::string bench_target(const Variant& variant) const;
};

inline constexpr const char* list_of_newer_lessons = "lessons/newer.txt";

struct Course {
    fs::path root;
    fs::path build_dir;
    std::string cmake;
    std::string ctest;
    std::string nvcc;
    Strings nvcc_flags;  // those that it needs on this machine, such as its host compiler
    std::string cuda_version;
    // Why each is not to be had; empty if it is.
    std::string cuda_missing;
    std::string simulator_missing;
    std::string checks_missing;
    std::vector<Lesson> lessons;
    // Which of them are an instructor's own, and the folder outside the course in which those lie.
    Strings own_lessons;
    fs::path own_folder;
    bool is_built = false;  // all that will be asked for: build() then leaves the folder alone
    // Called often while a check runs. `watch` throws from it, to drop a check that a save has overtaken.
    std::function<void()> while_checking;

    // Takes a number, a name with or without it, or a path in a lesson's folders. Throws a usage Error.
    [[nodiscard]] const Lesson& find(const std::string& what) const;

    // Lets the newer lessons give way to the others. Call it when `lessons` has changed.
    void settle_names();

    // Where the file lies that a copy of the course has at this path from its top.
    [[nodiscard]] fs::path source_of(const fs::path& path) const;

    [[nodiscard]] fs::path executable(const std::string& target) const { return build_dir / "bin" / target; }
    [[nodiscard]] fs::path folder(const Lesson& lesson) const { return source_of("lessons/" + lesson.name); }
    [[nodiscard]] fs::path tests(const Lesson& lesson) const { return source_of("tests/" + lesson.name); }
    [[nodiscard]] fs::path shipped(const Lesson& lesson, const std::string& exercise) const {
        return tests(lesson) / "starter" / (exercise + ".shipped");
    }
    [[nodiscard]] fs::path folder(const Lesson& lesson, const Variant& variant) const;
};

// The lessons of a list such as "1-9,17,one_block", each once and in order. Throws a usage Error.
std::vector<Lesson> lessons_in_list(const Course& course, const std::string& list);

// Reads the manifest of a folder that is configured. Commands call open_course() instead.
Course read_manifest(const fs::path& build_dir);

}  // namespace steps
