// The instructions of sm_80 and later that feed the tensor cores, one function for each.
//
// PTX is the GPU's assembly language. In an asm statement, %0, %1 and so on stand for the variables after the
// colons: first the outputs, then the inputs. "r" is a register of 32 bits, "l" one of 64, "f" a float and
// "n" a constant; = means that it is written, and + that it is read and written. "memory" keeps the compiler
// from moving loads and stores across the statement.
#pragma once

#include <cuda_fp16.h>

namespace kit {

// Two fp16 numbers in one register, as the tensor cores take them. `first` has the low bits.
__device__ inline unsigned pack(__half first, __half second) {
    return __half_as_ushort(first) | unsigned{__half_as_ushort(second)} << 16;
}

// The same for two floats, each rounded to the nearest.
__device__ inline unsigned pack(float first, float second) {
    unsigned pair;
    asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(second), "f"(first));
    return pair;
}

// sums += a x b, where a is 16 x 16, b is 16 x 8 and sums is 16 x 8. All 32 lanes call this together.
// With g = lane / 4 and t = lane % 4 * 2, a lane holds these (row, column):
//   a[0]     (g, t) (g, t + 1)    a[1]  8 rows down    a[2]  8 columns right    a[3]  both
//   b0       (t, g) (t + 1, g)    b1    8 rows down
//   sums[0]  (g, t)    sums[1]  (g, t + 1)    sums[2] and sums[3]  8 rows down
__device__ inline void mma_sync(float (&sums)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
    asm volatile(
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

// PTX names a place in shared memory by 32 bits, and not by a pointer.
__device__ inline unsigned shared_address(const void* pointer) {
    return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

// Loads four matrices of 8 x 8 from shared memory. All 32 lanes call this together. Lanes 0 to 7 point at
// the rows of matrix 0, lanes 8 to 15 at those of matrix 1, and so on; a row begins at a multiple of 16
// bytes. Each lane gets the elements (g, t) and (g, t + 1) of matrix i in pairs[i].
__device__ inline void ldmatrix(unsigned (&pairs)[4], const __half* row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(pairs[0]), "=r"(pairs[1]), "=r"(pairs[2]), "=r"(pairs[3])
                 : "r"(shared_address(row))
                 : "memory");
}

// The same, but each lane gets the elements (t, g) and (t + 1, g).
__device__ inline void ldmatrix_trans(unsigned (&pairs)[4], const __half* row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(pairs[0]), "=r"(pairs[1]), "=r"(pairs[2]), "=r"(pairs[3])
                 : "r"(shared_address(row))
                 : "memory");
}

// Starts to copy 16 bytes from global to shared memory, and does not wait. Both addresses are multiples
// of 16.
__device__ inline void cp_async(void* to, const void* from) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(shared_address(to)), "l"(from) : "memory");
}

// Makes a group of the copies that this thread has started since its last group. A group may be empty.
__device__ inline void cp_async_commit() {
    asm volatile("cp.async.commit_group;" ::: "memory");
}

// Waits for all of this thread's groups but the latest `Pending`. Other threads may read what they brought
// only after a barrier that follows.
template <int Pending>
__device__ inline void cp_async_wait() {
    asm volatile("cp.async.wait_group %0;" ::"n"(Pending) : "memory");
}

}  // namespace kit
