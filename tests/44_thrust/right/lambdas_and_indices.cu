// Lambdas that look readings up by their index, in place of zip iterators, and other algorithms than ours.

#include <thrust/execution_policy.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/sort.h>

#include "weather.hpp"

double squared_error(int n, thrust::device_ptr<const float> degrees,
                     thrust::device_ptr<const float> forecast) {
    const auto square = [] __host__ __device__(float x, float y) { return (x - y) * (x - y); };
    return thrust::inner_product(degrees, degrees + n, forecast, 0.0, thrust::plus<double>(), square);
}

int list_frosts(int n, thrust::device_ptr<const float> degrees, thrust::device_ptr<int> positions) {
    const float* const values = degrees.get();
    const auto is_mild = [values] __host__ __device__(int i) { return values[i] >= 0; };
    const auto zero = thrust::make_counting_iterator(0);
    const int* const end = thrust::remove_copy_if(thrust::device, zero, zero + n, positions.get(), is_mild);
    return static_cast<int>(end - positions.get());
}

int summarise(int n, thrust::device_ptr<int> stations, thrust::device_ptr<float> degrees,
              thrust::device_ptr<Summary> summaries) {
    thrust::stable_sort_by_key(thrust::device, stations, stations + n, degrees);
    const int* const station = stations.get();
    const float* const x = degrees.get();
    const auto one = [=] __host__ __device__(int i) { return Summary{station[i], 1, x[i], x[i], x[i]}; };
    const auto both = [] __host__ __device__(Summary a, Summary b) {
        a.count += b.count;
        a.low = b.low < a.low ? b.low : a.low;
        a.high = b.high > a.high ? b.high : a.high;
        a.sum += b.sum;
        return a;
    };
    const auto each = thrust::make_transform_iterator(thrust::make_counting_iterator(0), one);
    const thrust::discard_iterator<> nowhere;
    const auto ends = thrust::reduce_by_key(stations, stations + n, each, nowhere, summaries,
                                            thrust::equal_to<int>(), both);
    return static_cast<int>(ends.first - nowhere);
}
