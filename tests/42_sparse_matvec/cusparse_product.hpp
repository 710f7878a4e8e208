// The benchmark's peer: y = a x by cusparseSpMV, with one of its algorithms.
#pragma once

#include <cusparse.h>

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>

#include <kit/buffer.hpp>

#include "sparse_matvec.hpp"

// Making one does all the set-up, cusparseSpMV_preprocess included, so that run() is the product alone.
class CusparseProduct {
public:
    CusparseProduct(cusparseSpMVAlg_t algorithm, Csr a, const float* x, float* y) : algorithm_(algorithm) {
        cusparseHandle_t handle = nullptr;
        require(cusparseCreate(&handle));
        handle_.reset(handle);

        cusparseConstSpMatDescr_t matrix = nullptr;
        require(cusparseCreateConstCsr(&matrix, a.rows, a.cols, a.entries, a.starts, a.columns, a.values,
                                       CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO,
                                       CUDA_R_32F));
        a_.reset(matrix);

        cusparseConstDnVecDescr_t input = nullptr;
        require(cusparseCreateConstDnVec(&input, a.cols, x, CUDA_R_32F));
        x_.reset(input);

        cusparseDnVecDescr_t output = nullptr;
        require(cusparseCreateDnVec(&output, a.rows, y, CUDA_R_32F));
        y_.reset(output);

        std::size_t bytes = 0;
        call(cusparseSpMV_bufferSize, &bytes);
        workspace_ = kit::DeviceBuffer<std::byte>(bytes);
        call(cusparseSpMV_preprocess, workspace_.data());
    }

    void run() { call(cusparseSpMV, workspace_.data()); }

private:
    struct Destroy {
        void operator()(cusparseHandle_t handle) const { cusparseDestroy(handle); }
        void operator()(cusparseConstSpMatDescr_t matrix) const { cusparseDestroySpMat(matrix); }
        void operator()(cusparseConstDnVecDescr_t vector) const { cusparseDestroyDnVec(vector); }
    };

    static void require(cusparseStatus_t status) {
        if (status != CUSPARSE_STATUS_SUCCESS) {
            throw std::runtime_error(std::string("cuSPARSE failed: ") + cusparseGetErrorString(status));
        }
    }

    // The three functions of a product differ only in their last argument.
    template <typename Function, typename Last>
    void call(Function function, Last last) {
        const float one = 1;
        const float zero = 0;
        require(function(handle_.get(), CUSPARSE_OPERATION_NON_TRANSPOSE, &one, a_.get(), x_.get(), &zero,
                         y_.get(), CUDA_R_32F, algorithm_, last));
    }

    cusparseSpMVAlg_t algorithm_;
    std::unique_ptr<cusparseContext, Destroy> handle_;
    std::unique_ptr<const cusparseSpMatDescr, Destroy> a_;
    std::unique_ptr<const cusparseDnVecDescr, Destroy> x_;
    std::unique_ptr<cusparseDnVecDescr, Destroy> y_;
    kit::DeviceBuffer<std::byte> workspace_;
};
