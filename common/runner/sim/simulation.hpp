// The parts of `steps sim`, which builds any CUDA program for the simulator.
#pragma once

#include <functional>
#include <map>

#include "course/course.hpp"

namespace steps {

// Paths stay as the caller wrote them, so that messages name them in the same way.
struct Simulation {
    Strings files;
    std::string counters;
    std::string trace;
    bool debug = false;
    bool keep_going = false;
    bool fast = false;
    int estimated_architecture = 0;  // makes it an estimating run, for a card such as sm_90
    bool is_benchmark = false;       // then main() is that of common/bench

    Strings nvcc_flags;  // word for word as they were given
    // What they ask of the simulator's build.
    Strings include_folders;
    Strings definitions;  // each with its -D
    Strings compile_flags;
    Strings link_flags;
    std::string standard = "-std=gnu++17";
    bool all_cuda = false;  // -x cu
};

// Moves nvcc's flags from `words` into the simulation, and returns the rest: files, and the options for which
// `is_own` holds. Throws a usage Error for any other flag.
Strings take_nvcc_flags(const Strings& words, const std::function<bool(const std::string&)>& is_own,
                        Simulation& simulation);

extern const char* const nvcc_flags_help;

// Throws a usage Error for a file that cannot be compiled, or an output that cannot or must not be written.
void check_inputs(const Simulation& simulation);

// By its extension: a file that is compiled.
bool is_source(const fs::path& file);

// Reads a file of CMake's, in which each line is a key, a space and one item of that key's list.
using Recipe = std::map<std::string, Strings>;
Recipe read_recipe(const fs::path& file);

// Builds the simulator if need be, then the program, in `folder`, and returns its path. The compiler's
// messages go to standard error. Throws an Error if it fails.
fs::path compile_for_simulator(const Course& course, const Simulation& simulation, const fs::path& folder);

// What nvcc makes of the program.
struct SecondOpinion {
    std::string reports;  // on the resources of the kernels, from the files that compile
    Strings notes;        // one for each file that does not
};

// Empty if there is no nvcc. The objects go to `folder`, and are not used.
SecondOpinion ask_nvcc(const Course& course, const Simulation& simulation, const fs::path& folder);

}  // namespace steps
