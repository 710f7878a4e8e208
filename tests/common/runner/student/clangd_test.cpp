// What clangd makes of compile_commands.json. The cases that need clangd are hidden from a plain run, so that
// they can be skipped by themselves. STEPS_CLANGD names the program.
#include <check/catch.hpp>
#include <check/check.hpp>

#include "course/workspace.hpp"
#include "support.hpp"
#include "system/process.hpp"

using namespace steps;
using namespace steps::testing;

namespace {

struct Editor {
    Editor() { write_compile_commands({folder.path(), REAL_BUILD}); }

    // The errors that it would underline. Its trials of refactorings, line by line, are left out.
    [[nodiscard]] std::string errors_in(const fs::path& file) const {
        const std::string chosen = environment("STEPS_CLANGD");
        const ProcessResult result = run_process(Command(
            {chosen.empty() ? "clangd" : chosen, "--check=" + file.string(), "--check-lines=1", "--log=error",
             "--enable-config=false", "--compile-commands-dir=" + folder.path().string()}));
        if (result.ending == Ending::not_started) {
            check::skip("clangd is not installed");
        }
        return result.succeeded() ? "" : "clangd " + result.how_it_ended() + "\n" + result.output;
    }

    // The exercises with kernels, of the lessons that are not left out here, in order.
    [[nodiscard]] std::vector<fs::path> kernels(const Variant& variant) const {
        std::vector<fs::path> files;
        for (const Lesson& lesson : course.lessons) {
            for (const std::string& file : lesson.exercise) {
                if (lesson.left_out.empty() && !lesson.on_thrust() && ends_with(file, ".cu")) {
                    files.push_back(course.folder(lesson, variant) / file);
                }
            }
        }
        return files;
    }

    // The source takes the place of the first of them, since the suite never reads a student's file.
    [[nodiscard]] std::string errors_in_kernel(const std::string& source) const {
        const fs::path file = folder.path() / "kernel.cu";
        put(file, source);
        put(database,
            replaced(read_file(database), kernels(Variant::student()).at(0).string(), file.string()));
        return errors_in(file);
    }

    TemporaryFolder folder;
    fs::path database = folder.path() / "compile_commands.json";
    Course course = read_manifest(REAL_BUILD);
};

}  // namespace

TEST_CASE_METHOD(Editor, "the database lists every exercise in C++, and never replaces a link") {
    const std::string content = read_file(database);
    for (const Lesson& lesson : course.lessons) {
        for (const std::string& file : lesson.exercise) {
            INFO(lesson.name << "/" << file);
            const bool is_listed =
                contains(content, "\"file\": \"" + (course.folder(lesson) / file).string() + "\"");
            CHECK(is_listed != ends_with(file, ".py"));
        }
    }
    fs::remove(database);
    put(folder.path() / "own.json", "[]");
    fs::create_symlink("own.json", database);
    write_compile_commands({folder.path(), REAL_BUILD});
    CHECK(read_file(database) == "[]");
}

TEST_CASE_METHOD(Editor, "clangd reads CUDA, and finds mistakes in it", "[.clangd]") {
    const std::string good = R"(
        #include <cuda_fp16.h>
        #include <algorithm>
        #include <kit/error.hpp>
        #include <vector>
        __constant__ float scale;
        __device__ float twice(float x) { return 2 * x; }
        __global__ void __launch_bounds__(32) kernel(const half* x, float* y) {
            __shared__ float tile[32];
            tile[threadIdx.x] = expf(__half2float(x[min(blockIdx.x, 3U)])) * scale;
            __syncthreads();
            atomicAdd(y, twice(__shfl_down_sync(~0U, tile[0], 1)));
            printf("%d\n", abs(-1));
        }
        void launch(const half* x, float* y) { kernel<<<1, 32, 0, nullptr>>>(x, y); }
    )";
    const std::string false_alarms = errors_in_kernel(good);
    INFO(false_alarms);
    CHECK(false_alarms.empty());
    const std::string errors = errors_in_kernel(good + R"(
        int on_host();
        __global__ void wrong(int* y) { y[threadIdx.w] = 0; y[0] = on_host(); }
        void start(int* y) { kernel(nullptr, nullptr); }
    )");
    INFO(errors);
    CHECK(contains(errors, "no member named 'w'"));
    CHECK(contains(errors, "'on_host'"));
    CHECK(contains(errors, "not configured"));
}

TEST_CASE_METHOD(Editor, "clangd finds no error in the last solution that has kernels", "[.clangd]") {
    const fs::path last = kernels(Variant::solution()).back();
    if (!fs::exists(last)) {
        check::skip("this copy of the course has no solutions");
    }
    const std::string errors = errors_in(last);
    INFO(errors);
    CHECK(errors.empty());
}
