// Lesson 44, solved: each question is one algorithm, or two, and iterators do the rest on the way.

#include <thrust/copy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

#include <cmath>

#include "weather.hpp"

struct SquaredMiss {
    __host__ __device__ double operator()(thrust::tuple<float, float> pair) const {
        const double miss = thrust::get<0>(pair) - thrust::get<1>(pair);
        return miss * miss;
    }
};

double squared_error(int n, thrust::device_ptr<const float> degrees,
                     thrust::device_ptr<const float> forecast) {
    const auto pairs = thrust::make_zip_iterator(degrees, forecast);
    const auto squares = thrust::make_transform_iterator(pairs, SquaredMiss{});
    return thrust::reduce(squares, squares + n, 0.0);  // the sum has the type of its start
}

struct IsFrost {
    __host__ __device__ bool operator()(float value) const { return value < 0; }
};

int list_frosts(int n, thrust::device_ptr<const float> degrees, thrust::device_ptr<int> positions) {
    // It copies from 0, 1, 2, ..., but it is `degrees` that the test looks at.
    const thrust::counting_iterator<int> index(0);
    const auto end = thrust::copy_if(index, index + n, degrees, positions, IsFrost{});
    return static_cast<int>(end - positions);
}

struct SummaryOfOne {
    __host__ __device__ Summary operator()(thrust::tuple<int, float> reading) const {
        const float value = thrust::get<1>(reading);
        return {thrust::get<0>(reading), 1, value, value, value};
    }
};

// Either side may stand for one reading or for many.
struct Merge {
    __host__ __device__ Summary operator()(const Summary& a, const Summary& b) const {
        return {a.station, a.count + b.count, fminf(a.low, b.low), fmaxf(a.high, b.high), a.sum + b.sum};
    }
};

int summarise(int n, thrust::device_ptr<int> stations, thrust::device_ptr<float> degrees,
              thrust::device_ptr<Summary> summaries) {
    thrust::sort_by_key(stations, stations + n, degrees);
    const auto readings = thrust::make_zip_iterator(stations, degrees);
    const auto singles = thrust::make_transform_iterator(readings, SummaryOfOne{});
    // A summary names its station, so the keys that come out are not needed.
    const auto ends = thrust::reduce_by_key(stations, stations + n, singles, thrust::make_discard_iterator(),
                                            summaries, thrust::equal_to<int>{}, Merge{});
    return static_cast<int>(ends.second - summaries);
}
