#include <cstddef>
#include <string>

#include <check/catch.hpp>
#include <check/sizes.hpp>
#include <check/stage.hpp>
#include <kit/stream.hpp>

#include "normalising.hpp"

static void require_rmsnorm(const NormInput& input, const std::string& advice = "", const Shift& shift = {}) {
    Trial trial(input, shift);
    trial.call();
    trial.require_results(advice);
}

static void scale_row(NormInput& input, int row, float factor) {
    const std::size_t start = static_cast<std::size_t>(row) * input.cols;
    for (std::size_t i = start; i < start + input.cols; ++i) {
        input.x[i] = __float2bfloat16(__bfloat162float(input.x[i]) * factor);
        input.residual[i] = __float2bfloat16(__bfloat162float(input.residual[i]) * factor);
    }
}

// One row is all 0, and one so small that epsilon counts. The third is beyond the range of fp16.
static NormInput extreme_rows(int cols) {
    NormInput input = random_rows(3, cols);
    input.epsilon = 1e-3F;
    scale_row(input, 0, 0);
    scale_row(input, 1, 0.01F);
    scale_row(input, 2, 1e6F);
    return input;
}

// The first elements are large. Once a sum in bf16 holds their squares, it drops all the others.
static NormInput rows_with_outliers(int cols) {
    NormInput input = random_rows(2, cols);
    scale_row(input, 0, 0.25F);
    for (int col = 0; col < 1024; ++col) {
        input.residual[col] = __float2bfloat16(col % 2 == 0 ? 12 : -12);
    }
    return input;
}

// A capture fails if the call waits, allocates or uses the default stream.
static void require_capture() {
    Trial trial(random_rows(1, 576));
    const kit::Stream stream;
    CUDA_CHECK(cudaStreamBeginCapture(stream.get(), cudaStreamCaptureModeGlobal));
    trial.call(stream.get());
    cudaGraph_t graph = nullptr;
    check::require(cudaStreamEndCapture(stream.get(), &graph) == cudaSuccess,
                   "a graph cannot capture the call. Does all of its work go into `stream`, with no waiting?",
                   {"cannot be captured"});
    cudaGraphExec_t replay = nullptr;
    CUDA_CHECK(cudaGraphInstantiate(&replay, graph));
    CUDA_CHECK(cudaGraphLaunch(replay, stream.get()));
    trial.require_results("This call was captured in a graph. Does all of its work go into `stream`?");
    CUDA_CHECK(cudaGraphExecDestroy(replay));
    CUDA_CHECK(cudaGraphDestroy(graph));
}

TEST_CASE("add_rmsnorm is right in rows of any length, wherever they lie") {
    check::stage(1, stages, "short rows");
    for (const int cols : check::awkward_sizes()) {
        require_rmsnorm(random_rows(3, cols));
    }
    require_rmsnorm(random_rows(37, 12));
    require_rmsnorm(random_rows(5, 576));
    require_rmsnorm(random_rows(0, 8));
    for (const int cols : {576, 31}) {
        require_rmsnorm(
            extreme_rows(cols),
            "Row 0 is all 0, row 1 is tiny and row 2 is huge. Is `epsilon` added to the mean, under "
            "the root?");
    }

    // The last fills 48 KiB exactly. The others fit in no block's shared memory, unless it asks for more.
    check::stage(2, stages, "long rows");
    for (const int cols : {60'013, 40'008, 24'576}) {
        require_rmsnorm(rows_with_outliers(cols),
                        "Row 0 has a few large elements and many small ones. Is a sum kept in a bf16?\n"
                        "If not, does a thread that has several elements get the right ones back?");
    }

    check::stage(3, stages, "any address, any stream");
    for (const char* name : {"x", "residual", "weight", "out"}) {
        for (const int elements : {1, 4}) {
            require_rmsnorm(random_rows(2, 64), "", {name, elements});
        }
    }
    require_capture();
}
