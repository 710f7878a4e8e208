// The GPU's compiler makes one wide access of neighbouring ones, where it knows that they are aligned: in
// shared memory, and in a vector. It also drops a load of what it has just loaded.
#include <algorithm>

#include "sampling/requests.hpp"

namespace sim::sampling {
namespace {

// Whether every lane of `second` lies so many bytes after its place in `first`, and the two are aligned as
// one.
bool follows(const detail::Request& first, const detail::Request& second, std::size_t bytes) {
    const std::uintptr_t within_pair = bytes > 0 ? (2 * bytes) - 1 : 0;
    std::uintptr_t amiss = 0;
    detail::each_lane(first.lanes, [&](unsigned lane) {
        amiss |=
            (second.addresses[lane] - first.addresses[lane] - bytes) | (first.addresses[lane] & within_pair);
    });
    return first.lanes == second.lanes && first.size == second.size && amiss == 0;
}

}  // namespace

void Requests::merge_neighbours() {
    std::sort(mergeable_.begin(), mergeable_.end(), [](const Open* a, const Open* b) {
        return std::tuple(a->role, a->stores_before, a->address(), a) <
               std::tuple(b->role, b->stores_before, b->address(), b);
    });
    const auto may_merge = [](const Open& first, const Open& second, std::size_t apart) {
        const bool is_aligned = first.op->is_shared || first.op->is_vector_member;
        return first.role == second.role && first.stores_before == second.stores_before &&
               (apart == 0 ? first.role == Role::load : is_aligned && first.request.size == apart) &&
               first.address() + apart == second.address() && follows(first.request, second.request, apart);
    };
    for (const std::size_t apart : {0, 1, 2, 4, 8}) {
        Open* last = nullptr;
        for (Open* open : mergeable_) {
            if (open->request.lanes == 0) {
                continue;
            }
            if (last != nullptr && may_merge(*last, *open, apart)) {
                last->request.size += apart;
                open->request.lanes = 0;
            } else {
                last = open;
            }
        }
    }
}

}  // namespace sim::sampling
