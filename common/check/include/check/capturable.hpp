// Whether an exercise only puts work into the stream that it is given, as it must to be captured in a graph.
#pragma once

#include <cuda_runtime.h>

#include <functional>
#include <string>

#include <check/check.hpp>
#include <check/launches.hpp>
#include <check/recorded.hpp>
#include <kit/stream.hpp>
#include <sim/record.hpp>

namespace check {

// Calls work(stream), and returns the record of that call. `hint` is for an answer that copies to the host.
inline sim::Record require_capturable(const std::string& situation,
                                      const std::function<void(cudaStream_t)>& work,
                                      const std::string& hint) {
    const kit::Stream stream;
    sim::clear_record();
    work(stream.get());
    sim::Record call = sim::record();
    CUDA_CHECK(cudaDeviceSynchronize());

    require_stays_on_device(situation, call, hint);
    const std::string opening = situation + ", the values are right, but the call cannot go into a graph.\n";
    for (const char* name : {"cudaMalloc", "cudaMallocAsync", "cudaMallocManaged", "cudaDeviceSynchronize",
                             "cudaStreamSynchronize", "cudaEventSynchronize"}) {
        require(call.calls.count(name) == 0,
                opening + "It must neither allocate nor wait, and it calls " + name + ".", wrong_way);
    }
    for (const sim::Operation& operation : call.operations) {
        if (operation.stream == 0) {
            const sim::SourceLine where = sim::issued_at(operation);
            require(false,
                    opening + place_of(where) + ": this line uses the default stream, not the caller's.",
                    wrong_way_at(where));
        }
    }
    return call;
}

}  // namespace check
