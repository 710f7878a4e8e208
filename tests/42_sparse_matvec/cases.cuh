// Checks any sparse product on the two large matrices, and times it beside cuSPARSE's fastest.
#pragma once

#include <cusparse.h>

#include <functional>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <bench/bench.hpp>
#include <bench/data.hpp>
#include <bench/sizes.hpp>
#include <kit/ceil_div.hpp>
#include <kit/cold_timer.hpp>
#include <kit/random.hpp>

#include "cusparse_product.hpp"
#include "matrices.hpp"
#include "reference.hpp"

// The size of the ladders. It is chosen once, so that the further kernels join the same ones.
inline int ladder_rows() {
    // 8 bytes an entry, and less than 40 for a row's start, x, y, the reference and the workspaces.
    static const int rows = bench::fitting_count(4'000'000, 8 * mean_row_length + 40);
    return rows;
}

// Each file that includes this has its own kernel, and so its own class.
namespace {

// reference_product() on the device, with a warp for each row: the CPU would take seconds.
__global__ void add_in_double(Csr a, const float* x, double* y) {
    const int row = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32;
    if (row < a.rows) {
        double total = 0;
        for (int e = a.starts[row] + threadIdx.x % 32; e < a.starts[row + 1]; e += 32) {
            total += static_cast<double>(a.values[e]) * x[a.columns[e]];
        }
        atomicAdd(&y[row], total);
    }
}

class SparseCases {
public:
    SparseCases(const std::string& name, SquareMatrix matrix)
        : matrix_(std::move(matrix)),
          a_(matrix_.csr()),
          name_(name + " " + bench::count_label(a_.rows)),
          starts_(matrix_.starts.to_host()),
          x_(kit::random_floats(a_.cols, 2)),
          y_(a_.rows),
          scratch_(scratch_ints(a_.rows, a_.entries)) {
        kit::DeviceBuffer<double> sums(a_.rows);
        CUDA_CHECK(cudaMemset(sums.data(), 0, sums.bytes()));
        add_in_double<<<kit::ceil_div(a_.rows, 8), 8 * 32>>>(a_, x_.data(), sums.data());
        CUDA_CHECK(cudaGetLastError());
        expected_ = sums.to_host();

        choose_peer();
        bench::poison(y_);
        peer_->run();
        require_solved();  // a peer that did less work would be no peer
    }

    // `suffix` follows the matrix in the case's name: empty, or ", STEP".
    template <typename Product>
    void measure(bench::Suite& suite, const std::string& suffix, Product product) {
        bench::poison(y_);
        suite.measure({name_ + suffix,
                       [&] { product(a_, x_.data(), y_.data(), scratch_.data()); },
                       [&] { require_solved(); },
                       {{"cusparse", [&] { peer_->run(); }}},
                       matrix_.product_bytes()});
    }

private:
    void choose_peer() {
        kit::ColdTimer timer;
        float least_ms = std::numeric_limits<float>::infinity();
        for (const auto algorithm :
             {CUSPARSE_SPMV_ALG_DEFAULT, CUSPARSE_SPMV_CSR_ALG1, CUSPARSE_SPMV_CSR_ALG2}) {
            auto candidate = std::make_unique<CusparseProduct>(algorithm, a_, x_.data(), y_.data());
            if (const float ms = timer.median_ms([&] { candidate->run(); }, 9); ms < least_ms) {
                least_ms = ms;
                peer_ = std::move(candidate);
            }
        }
    }

    void require_solved() const {
        if (const auto row = first_wrong_row(starts_, y_.to_host(), expected_)) {
            throw std::runtime_error("wrong result in row " + std::to_string(*row));
        }
    }

    SquareMatrix matrix_;
    Csr a_;
    std::string name_;
    std::vector<int> starts_;
    std::vector<double> expected_;
    kit::DeviceBuffer<float> x_;
    kit::DeviceBuffer<float> y_;
    kit::DeviceBuffer<int> scratch_;
    std::unique_ptr<CusparseProduct> peer_;
};

// Only one matrix is in memory at a time.
void for_both_matrices(const std::function<void(SparseCases&)>& measure) {
    for (const auto& [name, make] : {std::pair{"banded", &banded_matrix}, {"power law", &power_law_matrix}}) {
        SparseCases cases(name, make(ladder_rows()));
        measure(cases);
    }
}

}  // namespace
