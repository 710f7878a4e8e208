// Compiles and links a program for the simulator, without CMake.
#include <fmt/format.h>

#include "course/build.hpp"
#include "sim/simulation.hpp"
#include "system/error.hpp"
#include "system/process.hpp"
#include "system/terminal.hpp"

namespace steps {
namespace {

// Starts from what recipe.cmake wrote.
Recipe recipe_for(const Course& course, const Simulation& simulation) {
    Recipe recipe = read_recipe(course.build_dir / "sim_recipe.txt");
    // The kit is there for a lesson's files, and for a program that asks for it with -I.
    const fs::path kit = course.root / "common/kit/include";
    bool with_kit = false;
    for (const std::string& file : simulation.files) {
        const fs::path above = fs::canonical(file).parent_path().parent_path();
        with_kit = with_kit || above == course.root / "lessons" || above == course.own_folder / "lessons";
    }
    Strings flags{"-isystem", course.root / "common/sim/include"};
    for (const std::string& folder : simulation.include_folders) {
        flags.push_back("-I" + folder);
        with_kit = with_kit || fs::canonical(folder) == kit;
    }
    // A toolkit's headers must not hide the simulator's. -idirafter moves a folder to the end of the search.
    for (const std::string& folder : simulation.include_folders + split(environment("CPATH"), ':')) {
        std::error_code ignored;
        if (fs::exists(fs::path(folder) / "cuda_runtime.h", ignored)) {
            flags.push_back("-idirafter" + folder);
        }
    }
    // The second flag lets gdb print blockDim in a kernel that does not use it.
    const Strings debug = simulation.debug ? Strings{"-g", "-fno-eliminate-unused-debug-symbols"} : Strings{};
    recipe["flags"] = flags + simulation.definitions + debug + simulation.compile_flags + recipe["flags"];
    const auto add_part = [&](const std::string& part) {
        recipe["targets"] += recipe[part + "_targets"];
        recipe["libraries"] = recipe[part + "_libraries"] + recipe["libraries"];
    };
    if (simulation.fast || simulation.estimated_architecture != 0) {
        const std::string engine = simulation.fast ? "fast" : "estimate";
        recipe["launcher"].push_back("--" + engine);
        add_part(engine);
    }
    if (simulation.is_benchmark) {
        add_part("bench");
    }
    if (with_kit) {
        add_part("kit");
        recipe["flags"] += {"-isystem", kit};
    }
    return recipe;
}

ProcessResult run_tool(const Strings& words) {
    Command command(words);
    command.environment["LC_ALL"] = "C";  // we read the linker's message
    ProcessResult result = run_process(command);
    if (!result.succeeded()) {
        throw_if_disk_full(fs::temp_directory_path(), result.output);
    }
    if (result.ending != Ending::exited) {
        throw Error(fmt::format("{} {}", words.front(), result.how_it_ended()));
    }
    return result;
}

// As under nvcc, a .c file is C. The simulator does not watch it.
bool compile(Recipe& recipe, const Simulation& simulation, fs::path file, const fs::path& object) {
    if (simulation.all_cuda && file.extension() != ".cu") {
        const fs::path wrapper = object.parent_path() / (file.filename().string() + ".cu");
        write_file(wrapper, fmt::format("#include \"{}\"\n", fs::absolute(file).string()));
        file = wrapper;
    }
    const bool is_c = file.extension() == ".c";
    const Strings start = is_c ? recipe["compiler"] + Strings{"-x", "c", "-O1"}
                               : recipe["launcher"] + recipe["compiler"] + Strings{simulation.standard};
    const ProcessResult result = run_tool(start + recipe["flags"] + Strings{"-o", object, "-c", file});
    if (is_c && !result.succeeded() && contains(result.output, "/sim/include/")) {
        note(file.string() +
             " includes a CUDA header, and the simulator's are for C++ only. Make it a .cpp file.");
    } else if (!result.output.empty()) {
        note(result.output);
    }
    return result.succeeded();
}

void link(Recipe& recipe, const Simulation& simulation, const Strings& objects, const fs::path& program) {
    ProcessResult result = run_tool(recipe["compiler"] + objects + simulation.link_flags +
                                    recipe["libraries"] + Strings{"-o", program});
    if (result.succeeded()) {
        return;
    }
    if (contains(result.output, "undefined reference to `main'")) {
        throw Error(fmt::format("there is no main() in {}. Name the file that has it too.",
                                joined(simulation.files, ", ")));
    }
    if (contains(result.output, "undefined reference to `omp_")) {
        throw Error("the program uses OpenMP. As for nvcc, add -Xcompiler -fopenmp");
    }
    for (std::size_t i = 0; i < objects.size(); ++i) {
        result.output = replaced(result.output, objects[i], simulation.files[i]);
    }
    note(result.output);
    throw Error(contains(result.output, "undefined reference")
                    ? "the program does not link. Are all of its .cu and .cpp files named?"
                    : "the program does not link");
}

}  // namespace

Recipe read_recipe(const fs::path& file) {
    Recipe recipe;
    for (const std::string& line : lines_of(read_file(file))) {
        recipe[before(line, ' ')].push_back(after(line, ' '));
    }
    return recipe;
}

fs::path compile_for_simulator(const Course& course, const Simulation& simulation, const fs::path& folder) {
    Recipe recipe = recipe_for(course, simulation);
    build_or_throw(course, recipe["targets"], "the simulator");
    Strings objects;
    Strings failed;
    for (const std::string& file : simulation.files) {
        objects.push_back(folder / fmt::format("{}.o", objects.size()));  // two files may have one name
        if (!compile(recipe, simulation, file, objects.back())) {
            failed.push_back(file);
        }
    }
    if (!failed.empty()) {
        throw Error(joined(failed, ", ") + (failed.size() == 1 ? " does" : " do") + " not compile");
    }
    fs::path program = folder / "program";
    link(recipe, simulation, objects, program);
    return program;
}

}  // namespace steps
