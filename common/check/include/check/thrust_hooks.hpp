// Tells check::thrust_listener which algorithms run on Thrust's host backend. The build includes this before
// each .cu file that g++ compiles for that backend.
//
// Thrust finds an algorithm for a policy by argument-dependent lookup, and so lets anyone offer a closer
// match. Each overload here is one: it tells the listener, and then calls Thrust's own.
#pragma once
#pragma GCC system_header

#include <thrust/execution_policy.h>

#include <cstddef>
#include <iterator>
#include <type_traits>

#include "thrust_listener.hpp"

namespace check::detail {

template <typename T>
constexpr bool points_to_data = std::is_pointer_v<T> && std::is_object_v<std::remove_pointer_t<T>>;

// Whether a GPU would have run an algorithm with these arguments. With no policy, a plain pointer among them
// means the host. On this backend thrust::host has the type of thrust::device, and only its address differs.
template <typename... Arguments, typename Policy>
bool on_device(const thrust::system::cpp::execution_policy<Policy>& policy) {
    if constexpr (std::is_same_v<Policy, thrust::system::cpp::tag>) {
        return !(points_to_data<Arguments> || ...);
    } else {
        return static_cast<const void*>(&policy) != &thrust::host;
    }
}

// Lives as long as an algorithm runs. After `first` comes the end of the range, or its length.
class RunningAlgorithm {
public:
    template <typename Iterator, typename End>
    RunningAlgorithm(const char* name, bool for_gpu, const Iterator& first, const End& end)
        : heard_(depth_++ == 0 && thrust_listener.on_start && for_gpu) {
        if constexpr (std::is_integral_v<End>) {
            start(name, end);
        } else {
            start(name, end - first);
        }
    }
    RunningAlgorithm(const RunningAlgorithm&) = delete;
    RunningAlgorithm& operator=(const RunningAlgorithm&) = delete;

    ~RunningAlgorithm() {
        --depth_;
        if (heard_) {
            thrust_listener.on_end();
        }
    }

private:
    void start(const char* name, std::ptrdiff_t elements) const {
        if (heard_) {
            thrust_listener.on_start(name, elements);
        }
    }

    static inline int depth_ = 0;
    bool heard_;
};

template <typename T, typename Operator>
auto in_either_order(Operator combine) {
    return [combine](T a, T b) mutable -> T {
        return thrust_listener.swap_operands ? combine(b, a) : combine(a, b);
    };
}

}  // namespace check::detail

THRUST_NAMESPACE_BEGIN
namespace system::cpp::detail {

// It matches only the forms that the backend has: Thrust turns the others into those.
#define CHECK_HOOK(name)                                                                     \
    template <typename Policy, typename Iterator, typename End, typename... Rest>            \
    auto name(execution_policy<Policy>& policy, Iterator first, End end, Rest... rest)       \
        -> decltype(thrust::system::detail::sequential::name(policy, first, end, rest...)) { \
        const bool for_gpu = ::check::detail::on_device<Iterator, Rest...>(policy);          \
        const ::check::detail::RunningAlgorithm running(#name, for_gpu, first, end);         \
        return thrust::system::detail::sequential::name(policy, first, end, rest...);        \
    }

CHECK_HOOK(adjacent_difference)
CHECK_HOOK(copy)
CHECK_HOOK(copy_if)
CHECK_HOOK(copy_n)
CHECK_HOOK(exclusive_scan)
CHECK_HOOK(exclusive_scan_by_key)
CHECK_HOOK(find_if)
CHECK_HOOK(for_each)
CHECK_HOOK(for_each_n)
CHECK_HOOK(inclusive_scan)
CHECK_HOOK(inclusive_scan_by_key)
CHECK_HOOK(max_element)
CHECK_HOOK(merge)
CHECK_HOOK(merge_by_key)
CHECK_HOOK(min_element)
CHECK_HOOK(minmax_element)
CHECK_HOOK(partition)
CHECK_HOOK(remove_copy_if)
CHECK_HOOK(remove_if)
CHECK_HOOK(set_difference)
CHECK_HOOK(set_intersection)
CHECK_HOOK(set_symmetric_difference)
CHECK_HOOK(set_union)
CHECK_HOOK(stable_partition)
CHECK_HOOK(stable_partition_copy)
CHECK_HOOK(stable_sort)
CHECK_HOOK(stable_sort_by_key)
CHECK_HOOK(unique)
CHECK_HOOK(unique_by_key)
CHECK_HOOK(unique_by_key_copy)
CHECK_HOOK(unique_copy)
#undef CHECK_HOOK

template <typename Policy, typename Iterator, typename T, typename Operator>
T reduce(execution_policy<Policy>& policy, Iterator first, Iterator last, T start, Operator combine) {
    const bool for_gpu = ::check::detail::on_device<Iterator>(policy);
    const ::check::detail::RunningAlgorithm running("reduce", for_gpu, first, last);
    return thrust::system::detail::sequential::reduce(policy, first, last, start,
                                                      ::check::detail::in_either_order<T>(combine));
}

template <typename Policy, typename Keys, typename Values, typename KeysOut, typename ValuesOut,
          typename Equal, typename Operator>
auto reduce_by_key(execution_policy<Policy>& policy, Keys first, Keys last, Values values, KeysOut keys_out,
                   ValuesOut values_out, Equal equal, Operator combine) {
    using T = typename std::iterator_traits<Values>::value_type;
    const bool for_gpu = ::check::detail::on_device<Keys, Values, KeysOut, ValuesOut>(policy);
    const ::check::detail::RunningAlgorithm running("reduce_by_key", for_gpu, first, last);
    return thrust::system::detail::sequential::reduce_by_key(policy, first, last, values, keys_out,
                                                             values_out, equal,
                                                             ::check::detail::in_either_order<T>(combine));
}

}  // namespace system::cpp::detail
THRUST_NAMESPACE_END
