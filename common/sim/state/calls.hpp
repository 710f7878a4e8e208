// What the runtime's calls keep between them, besides memory and streams.
#pragma once

#include <cuda_runtime_api.h>
#include <nvtx3/nvToolsExt.h>

#include <array>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace sim::detail {

// See fail_call().
struct PlannedFailure {
    int calls_left;
    cudaError_t code;
};

struct Calls {
    std::recursive_mutex turn;  // held for a whole call, also while it runs a host function
    std::map<std::string, std::uint64_t> counts;
    std::map<std::string, PlannedFailure> planned;
    cudaError_t unseen_fault = cudaSuccess;
    cudaError_t sticky_fault = cudaSuccess;
};

// What a program or a test has set.
struct Tuning {
    unsigned flags = cudaDeviceScheduleAuto;
    std::array<std::size_t, 7> limits{1024, 1 << 20, 8 << 20, 2, 2048, 64, 0};  // by cudaLimit
    cudaFuncCache cache = cudaFuncCachePreferNone;
    bool concurrent_managed_access = true;
    std::uint64_t first_blocks_only = 0;  // see run_first_blocks()
    bool reversed = false;                // see run_in_reverse()
};

// What record() gives, from the last clear_record() on.
struct Recording {
    std::size_t first_operation = 0;
    std::vector<std::string> open_ranges;
    std::vector<std::string> ranges;
};

struct StartedRanges {
    std::map<nvtxRangeId_t, std::string> names;
    nvtxRangeId_t last = 0;
};

}  // namespace sim::detail
