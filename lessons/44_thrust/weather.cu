// Lesson 44: three questions, and no kernel. README.md, beside this file, explains the task.
// Check your work with: ./steps check 44

#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <cmath>

#include "weather.hpp"

struct SquaredMiss {
    __host__ __device__ double operator()(float measured, float expected) const {
        const double miss = measured - expected;
        return miss * miss;
    }
};

double squared_error(int n, thrust::device_ptr<const float> degrees,
                     thrust::device_ptr<const float> forecast) {
    // TODO: Stage 1. The squares are written only to be read again. Do without the array.
    thrust::device_vector<double> squares(n);
    thrust::transform(degrees, degrees + n, forecast, squares.begin(), SquaredMiss{});
    return thrust::reduce(squares.begin(), squares.end(), 0.0);
}

int list_frosts(int n, thrust::device_ptr<const float> degrees, thrust::device_ptr<int> positions) {
    // TODO: Stage 2. This compiles, and is even right. Where does the loop run?
    int found = 0;
    for (int i = 0; i < n; ++i) {
        if (degrees[i] < 0) {
            positions[found++] = i;
        }
    }
    return found;
}

int summarise(int n, thrust::device_ptr<int> stations, thrust::device_ptr<float> degrees,
              thrust::device_ptr<Summary> summaries) {
    // TODO: Stage 3. Bring each station's readings together, and then combine them.
    return 0;
}
