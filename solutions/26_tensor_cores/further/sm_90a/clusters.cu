// Steps 5 to 9 are one kernel with different parts, each in a header of clusters/.
#include "clusters/head_start.cuh"
#include "clusters/held_sums.cuh"
#include "clusters/multicast.cuh"
#include "clusters/staggered.cuh"
#include "clusters/winding.cuh"
#include "steps.hpp"

void matmul_multicast(const Sizes& sizes, const __half* a, const __half* b, const __half* bias, __half* c,
                      cudaStream_t stream) {
    launch_clusters<Multicast>(sizes, a, b, bias, c, stream);
}

void matmul_held_sums(const Sizes& sizes, const __half* a, const __half* b, const __half* bias, __half* c,
                      cudaStream_t stream) {
    launch_clusters<HeldSums>(sizes, a, b, bias, c, stream);
}

void matmul_winding(const Sizes& sizes, const __half* a, const __half* b, const __half* bias, __half* c,
                    cudaStream_t stream) {
    launch_clusters<Winding>(sizes, a, b, bias, c, stream);
}

void matmul_staggered(const Sizes& sizes, const __half* a, const __half* b, const __half* bias, __half* c,
                      cudaStream_t stream) {
    launch_clusters<Staggered>(sizes, a, b, bias, c, stream);
}

void matmul_head_start(const Sizes& sizes, const __half* a, const __half* b, const __half* bias, __half* c,
                       cudaStream_t stream) {
    launch_clusters<HeadStart>(sizes, a, b, bias, c, stream);
}
