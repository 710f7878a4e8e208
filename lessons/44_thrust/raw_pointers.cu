// Thrust takes a plain pointer for one to host memory. device_pointer_cast tells it otherwise.

#include "raw_pointers.hpp"
#include "weather.hpp"

using thrust::device_pointer_cast;

double raw::squared_error(int n, const float* degrees, const float* forecast) {
    return ::squared_error(n, device_pointer_cast(degrees), device_pointer_cast(forecast));
}

int raw::list_frosts(int n, const float* degrees, int* positions) {
    return ::list_frosts(n, device_pointer_cast(degrees), device_pointer_cast(positions));
}

int raw::summarise(int n, int* stations, float* degrees, Summary* summaries) {
    return ::summarise(n, device_pointer_cast(stations), device_pointer_cast(degrees),
                       device_pointer_cast(summaries));
}
