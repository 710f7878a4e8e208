// Clustering, embeddings, softmax and a sparse product.
#include "../timed.hpp"

constexpr int features = 16, clusters = 40;

// Feature f of point i is at i * point_step + f * feature_step.
__global__ void assign_plain(const float* points, const float* centres, int* labels, int n, int width,
                             int point_step, int feature_step) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) {
        return;
    }
    float least = 1e30f;
    int best = 0;
    for (int c = 0; c < clusters; ++c) {
        float distance = 0;
        for (int f = 0; f < width; ++f) {
            const float d = points[i * point_step + f * feature_step] - centres[c * width + f];
            distance += d * d;
        }
        if (distance < least) {
            least = distance;
            best = c;
        }
    }
    labels[i] = best;
}

// The point stays in registers, and the centres in shared memory.
__global__ void assign_cached(const float* points, const float* centres, int* labels, int n) {
    __shared__ float local[clusters * features];
    for (int j = threadIdx.x; j < clusters * features; j += blockDim.x) {
        local[j] = centres[j];
    }
    __syncthreads();
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) {
        return;
    }
    float point[features], least = 1e30f;
    for (int f = 0; f < features; ++f) {
        point[f] = points[f * n + i];
    }
    int best = 0;
    for (int c = 0; c < clusters; ++c) {
        float distance = 0;
        for (int f = 0; f < features; ++f) {
            const float d = point[f] - local[c * features + f];
            distance += d * d;
        }
        if (distance < least) {
            least = distance;
            best = c;
        }
    }
    labels[i] = best;
}

void k_means() {
    const int n = 320'000, size = n * features;
    const auto value = [](unsigned i) { return (scramble(i) % 1024) / 1024.0f; };
    auto rows = filled<float>(size, size, value);
    auto columns = filled<float>(size, size, [&](unsigned i) { return value(i % n * features + i / n); });
    auto centres = fractions<float>(clusters * features);
    kit::DeviceBuffer<int> labels(n);
    timed("k_means/rows", [&] {
        assign_plain<<<n / 256, 256>>>(rows.data(), centres.data(), labels.data(), n, features, features, 1);
    });
    timed("k_means/columns", [&] {
        assign_plain<<<n / 256, 256>>>(columns.data(), centres.data(), labels.data(), n, features, 1, n);
    });
    timed("k_means/cached",
          [&] { assign_cached<<<n / 256, 256>>>(columns.data(), centres.data(), labels.data(), n); });
}

// Each bag is the sum of some rows of the table.
__device__ float bag_sum(const float* table, const int* ids, int bag, int column, int length, int width) {
    float sum = 0;
    for (int j = 0; j < length; ++j) {
        sum += table[ids[bag * length + j] * width + column];
    }
    return sum;
}

__global__ void bag_per_thread(const float* table, const int* ids, float* out, int bags, int length,
                               int width) {
    const int bag = blockIdx.x * blockDim.x + threadIdx.x;
    if (bag >= bags) {
        return;
    }
    for (int c = 0; c < width; ++c) {
        out[bag * width + c] = bag_sum(table, ids, bag, c, length, width);
    }
}

__global__ void bag_per_block(const float* table, const int* ids, float* out, int length, int width) {
    out[blockIdx.x * width + threadIdx.x] = bag_sum(table, ids, blockIdx.x, threadIdx.x, length, width);
}

void embeddings() {
    const int rows = 600'000, width = 64, bags = 40'960, length = 12;
    auto table = fractions<float>(rows * width);
    auto ids = filled<int>(bags * length, bags * length,
                           [](unsigned i) { return static_cast<int>(scramble(i) % rows); });
    kit::DeviceBuffer<float> out(bags * width);
    timed("embedding/thread_per_bag", [&] {
        bag_per_thread<<<bags / 128, 128>>>(table.data(), ids.data(), out.data(), bags, length, width);
    });
    timed("embedding/block_per_bag",
          [&] { bag_per_block<<<bags, width>>>(table.data(), ids.data(), out.data(), length, width); });
}

// Lanes threads, 1 or 32, share a row. The grid covers the rows exactly.
template <int Lanes>
__global__ void softmax(const float* in, float* out, int width) {
    const int thread = blockIdx.x * blockDim.x + threadIdx.x, start = thread / Lanes * width,
              lane = thread % Lanes;
    float top = -1e30f, sum = 0;
    for (int c = lane; c < width; c += Lanes) {
        top = fmaxf(top, in[start + c]);
    }
    for (int offset = Lanes / 2; offset > 0; offset /= 2) {
        top = fmaxf(top, __shfl_xor_sync(0xffffffffU, top, offset));
    }
    for (int c = lane; c < width; c += Lanes) {
        sum += expf(in[start + c] - top);
    }
    for (int offset = Lanes / 2; offset > 0; offset /= 2) {
        sum += __shfl_xor_sync(0xffffffffU, sum, offset);
    }
    for (int c = lane; c < width; c += Lanes) {
        out[start + c] = expf(in[start + c] - top) / sum;
    }
}

void probabilities() {
    const int rows = 8192, width = 1000;
    auto in = fractions<float>(rows * width);
    kit::DeviceBuffer<float> out(rows * width);
    timed("softmax/thread_per_row", [&] { softmax<1><<<rows / 256, 256>>>(in.data(), out.data(), width); });
    timed("softmax/thread_per_row_blocks_of_32",
          [&] { softmax<1><<<rows / 32, 32>>>(in.data(), out.data(), width); });
    timed("softmax/warp_per_row", [&] { softmax<32><<<rows / 4, 128>>>(in.data(), out.data(), width); });
}

// An ELL matrix, in which column -1 pads a short row.
__global__ void ell_product(const int* columns, const float* values, const float* x, float* y, int n,
                            int slots, int row_step, int slot_step) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= n) {
        return;
    }
    float sum = 0;
    for (int slot = 0; slot < slots; ++slot) {
        const int at = row * row_step + slot * slot_step, column = columns[at];
        if (column >= 0) {
            sum += values[at] * x[column];
        }
    }
    y[row] = sum;
}

void sparse() {
    const int n = 384'000, slots = 20, size = n * slots;
    const auto column = [](unsigned row, unsigned slot) {
        return slot < 6 + scramble(row) % 15 ? static_cast<int>(scramble(row * slots + slot + 7) % n) : -1;
    };
    auto by_row = filled<int>(size, size, [&](unsigned i) { return column(i / slots, i % slots); });
    auto by_slot = filled<int>(size, size, [&](unsigned i) { return column(i % n, i / n); });
    auto values = filled<float>(size, 100'000, [](unsigned) { return 0.125f; });
    auto x = fractions<float>(n);
    kit::DeviceBuffer<float> y(n);
    timed("ell/row_major", [&] {
        ell_product<<<n / 256, 256>>>(by_row.data(), values.data(), x.data(), y.data(), n, slots, slots, 1);
    });
    timed("ell/column_major", [&] {
        ell_product<<<n / 256, 256>>>(by_slot.data(), values.data(), x.data(), y.data(), n, slots, 1, n);
    });
    timed("ell/column_major_blocks_of_16", [&] {
        ell_product<<<n / 16, 16>>>(by_slot.data(), values.data(), x.data(), y.data(), n, slots, 1, n);
    });
}

int main() {
    k_means();
    embeddings();
    probabilities();
    sparse();
}
