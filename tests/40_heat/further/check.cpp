#include <check/catch.hpp>
#include <kit/buffer.hpp>
#include <kit/device.hpp>

#include "diffusing.hpp"
#include "steps.hpp"

// The widths are multiples of 4, so that diffuse_in_quads() does the work itself.
static void require_any_box(decltype(diffuse)* version) {
    require_diffuses({124, 43, 2}, 4, version);  // several tiles along x and y
    require_diffuses({8, 3, 67}, 4, version);    // several runs
    require_diffuses({4, 1, 1}, 11, version);    // thinner than the halo, and steps are left over
    require_diffuses({4, 3, 2}, 0, version);
    require_diffuses({4, 0, 2}, 4, version);
    if (!kit::simulated()) {
        require_diffuses({124, 35, 67}, 8, version);  // all of these at once, in two passes
    }
}

TEST_CASE("several steps in a pass give what single steps give") {
    require_any_box(diffuse_in_passes);
    require_diffuses({1, 2, 3}, 3, diffuse_in_passes);
}

TEST_CASE("so do quads") {
    require_any_box(diffuse_in_quads);
}

TEST_CASE("quads take rows that begin at no multiple of 16 bytes") {
    require_diffuses({7, 5, 3}, 4, diffuse_in_quads);
    require_diffuses({8, 5, 3}, 4, [](Box box, float rate, int steps, float* cells, float* spare) {
        kit::DeviceBuffer<float> shifted(box.size() + 1);
        const float* result = diffuse_in_quads(box, rate, steps, cells, shifted.data() + 1);
        CUDA_CHECK(cudaMemcpy(spare, result, box.size() * sizeof(float), cudaMemcpyDeviceToDevice));
        return spare;
    });
}
