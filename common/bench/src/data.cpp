#include <algorithm>
#include <sstream>
#include <stdexcept>

#include <bench/data.hpp>

namespace bench {

void detail::require_pattern(std::size_t size) {
    if (size == 0) {
        throw std::invalid_argument("bench: the pattern is empty");
    }
}

void detail::fail_at(std::size_t start, const kit::Mismatch& wrong) {
    std::ostringstream message;
    message << "wrong result: element " << start + wrong.index << " is " << wrong.actual << ", and should be "
            << wrong.expected;
    throw std::runtime_error(message.str());
}

void fill_repeating(void* device, std::size_t bytes, const void* pattern, std::size_t pattern_bytes) {
    detail::require_pattern(pattern_bytes);
    auto* start = static_cast<char*>(device);
    CUDA_CHECK(cudaMemcpy(start, pattern, std::min(bytes, pattern_bytes), cudaMemcpyHostToDevice));
    // Only the first copy comes from the host. Each further one doubles what is there.
    for (std::size_t filled = pattern_bytes; filled < bytes; filled *= 2) {
        CUDA_CHECK(
            cudaMemcpy(start + filled, start, std::min(filled, bytes - filled), cudaMemcpyDeviceToDevice));
    }
}

}  // namespace bench
