// CUB for the whole device: the sort that Thrust calls, with the choices that Thrust makes for you.

#include <cub/device/device_radix_sort.cuh>

#include <kit/error.hpp>

#include "with_cub.hpp"

// With no scratch memory, CUB only sets `bytes` to what it needs.
static void sort_or_ask(void* scratch, std::size_t& bytes, int n, int station_count, const int* stations,
                        const float* degrees, int* sorted_stations, float* sorted_degrees) {
    int bits = 1;
    while ((1LL << bits) < station_count) {
        ++bits;
    }
    CUDA_CHECK(cub::DeviceRadixSort::SortPairs(scratch, bytes, stations, sorted_stations, degrees,
                                               sorted_degrees, n, 0, bits));
}

std::size_t sort_scratch_bytes(int n, int station_count) {
    std::size_t bytes = 0;
    sort_or_ask(nullptr, bytes, n, station_count, nullptr, nullptr, nullptr, nullptr);
    return bytes;
}

void sort_by_station(int n, int station_count, const int* stations, const float* degrees,
                     int* sorted_stations, float* sorted_degrees, void* scratch) {
    std::size_t bytes = sort_scratch_bytes(n, station_count);
    sort_or_ask(scratch, bytes, n, station_count, stations, degrees, sorted_stations, sorted_degrees);
}
