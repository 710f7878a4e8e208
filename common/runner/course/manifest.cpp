// Apart from course.cpp, because nlohmann-json is slow to compile.
#include <nlohmann/json.hpp>

#include "course/course.hpp"
#include "system/error.hpp"

namespace steps {

NLOHMANN_JSON_SERIALIZE_ENUM(Hardware,
                             {{Hardware::any, "any"}, {Hardware::cpu, "cpu"}, {Hardware::gpu, "gpu"}})

// Each member is read from the key of its own name.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Lesson, name, title, hardware, needs_sm, exercise, needs, libraries,
                                   labels, fast_with, targets, starter_fails, left_out, bench_left_out,
                                   starter_does_not_compile, in_python, has_solution, has_point, has_bench,
                                   further_needs_sm_90a)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Course, cmake, ctest, nvcc, nvcc_flags, cuda_version, cuda_missing,
                                   simulator_missing, checks_missing, lessons)

Course read_manifest(const fs::path& build_dir) {
    const fs::path path = build_dir / "manifest.json";
    try {
        const nlohmann::json json = nlohmann::json::parse(read_file(path));
        auto course = json.get<Course>();
        course.root = json.at("root").get<std::string>();
        course.own_folder = json.value("own_folder", "");
        course.own_lessons = json.value("own_lessons", Strings());
        course.build_dir = build_dir;
        course.settle_names();
        return course;
    } catch (const nlohmann::json::exception& error) {
        throw Error(path.string() + " is damaged: " + error.what());
    }
}

}  // namespace steps
