// Reading and writing a word that other threads may write at the same moment. A plain access would be a data
// race there. "Relaxed" says that these order nothing else, and make no thread wait.
#pragma once

#include <type_traits>

namespace kit {

template <typename T>
__device__ __forceinline__ T atomic_load(T* place) {
    return __nv_atomic_load_n(place, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
}

// The value is converted to the type of the place.
template <typename T>
__device__ __forceinline__ void atomic_store(T* place, std::common_type_t<T> value) {
    __nv_atomic_store_n(place, value, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
}

}  // namespace kit
