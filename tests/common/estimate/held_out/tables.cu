// Kernels that query tables of records.
#include "../timed.hpp"

// These find the row of each key in a sorted column, which holds them all.
__global__ void find_by_halving(const int* column, int rows, const int* keys, int* found) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int key = keys[i];
    int low = 0;
    int high = rows;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (column[middle] < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    found[i] = low;
}

// A slot holds a key and its row.
__global__ void find_by_hash(const int2* slots, unsigned mask, const int* keys, int* found) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int key = keys[i];
    unsigned s = scramble(key) & mask;
    while (slots[s].x != key && slots[s].x >= 0) {
        s = (s + 1) & mask;
    }
    found[i] = slots[s].y;
}

void join() {
    const int rows = 1 << 20;
    const int n = 1 << 21;
    const unsigned mask = 2 * rows - 1;
    const auto key_of = [](unsigned row) { return static_cast<int>(row * 8 + scramble(row) % 8); };
    std::vector<int2> table(mask + 1, make_int2(-1, -1));
    for (int row = 0; row < rows; ++row) {
        unsigned s = scramble(key_of(row)) & mask;
        while (table[s].x >= 0) {
            s = (s + 1) & mask;
        }
        table[s] = make_int2(key_of(row), row);
    }
    auto slots = filled<int2>(table.size(), table.size(), [&](unsigned i) { return table[i]; });
    auto column = filled<int>(rows, rows, key_of);
    auto keys = filled<int>(n, n, [&](unsigned i) { return key_of(scramble(i + 5) % rows); });
    kit::DeviceBuffer<int> found(n);
    timed("join/binary_search",
          [&] { find_by_halving<<<n / 256, 256>>>(column.data(), rows, keys.data(), found.data()); });
    timed("join/hash",
          [&] { find_by_hash<<<n / 256, 256>>>(slots.data(), mask, keys.data(), found.data()); });
}

constexpr int groups = 24;

// These add each amount to the total of its group.
__global__ void group_global(const int* group, const double* amounts, double* totals) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&totals[group[i]], amounts[i]);
}

__global__ void group_shared(const int* group, const double* amounts, double* totals, int n) {
    __shared__ double sums[groups];
    if (threadIdx.x < groups) {
        sums[threadIdx.x] = 0;
    }
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        atomicAdd(&sums[group[i]], amounts[i]);
    }
    __syncthreads();
    if (threadIdx.x < groups) {
        atomicAdd(&totals[threadIdx.x], sums[threadIdx.x]);
    }
}

__global__ void group_private(const int* group, const double* amounts, double* totals, int n) {
    __shared__ double sums[128][groups];
    for (double& sum : sums[threadIdx.x]) {
        sum = 0;
    }
    for (int i = blockIdx.x * 128 + threadIdx.x; i < n; i += gridDim.x * 128) {
        sums[threadIdx.x][group[i]] += amounts[i];
    }
    __syncthreads();
    if (threadIdx.x < groups) {
        double total = 0;
        for (const auto& row : sums) {
            total += row[threadIdx.x];
        }
        atomicAdd(&totals[threadIdx.x], total);
    }
}

void group_by() {
    const int n = 1 << 21;
    auto group = filled<int>(n, 100'019, [](unsigned i) { return scramble(i + 3) % groups; });
    auto amounts = fractions<double>(n);
    auto totals = fractions<double>(groups);
    timed("group_by/global_atomics",
          [&] { group_global<<<n / 256, 256>>>(group.data(), amounts.data(), totals.data()); });
    timed("group_by/shared_atomics",
          [&] { group_shared<<<512, 256>>>(group.data(), amounts.data(), totals.data(), n); });
    timed("group_by/private_sums",
          [&] { group_private<<<512, 128>>>(group.data(), amounts.data(), totals.data(), n); });
}

__constant__ unsigned crc_table[256];

__host__ __device__ unsigned crc_byte(unsigned crc) {
    for (int bit = 0; bit < 8; ++bit) {
        crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0xedb88320U : 0);
    }
    return crc;
}

enum class Table { none, constant, shared };

// The CRC-32 of each record, in blocks of 256 threads.
template <Table Kind>
__global__ void checksum(const unsigned char* records, unsigned* out, int length) {
    __shared__ unsigned table[256];
    if constexpr (Kind == Table::shared) {
        table[threadIdx.x] = crc_byte(threadIdx.x);
        __syncthreads();
    }
    const int r = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned crc = ~0U;
    for (int i = 0; i < length; ++i) {
        crc ^= records[r * length + i];
        if constexpr (Kind == Table::none) {
            crc = crc_byte(crc);
        } else {
            crc = (crc >> 8) ^ (Kind == Table::shared ? table[crc & 255] : crc_table[crc & 255]);
        }
    }
    out[r] = ~crc;
}

void crc32() {
    const int n = 1 << 19;
    const int length = 52;
    unsigned table[256];
    for (int i = 0; i < 256; ++i) {
        table[i] = crc_byte(i);
    }
    CUDA_CHECK(cudaMemcpyToSymbol(crc_table, table, sizeof(table)));
    auto records = filled<unsigned char>(n * length, 100'003, [](unsigned i) { return scramble(i) % 256; });
    kit::DeviceBuffer<unsigned> out(n);
    const auto run = [&](auto kernel) { kernel<<<n / 256, 256>>>(records.data(), out.data(), length); };
    timed("crc32/bitwise", [&] { run(checksum<Table::none>); });
    timed("crc32/constant_table", [&] { run(checksum<Table::constant>); });
    timed("crc32/shared_table", [&] { run(checksum<Table::shared>); });
}

// Counts the rows that pass a test of two fields. The steps say how the table is laid out.
__global__ void count_rows(const float* table, unsigned* count, int n, int row_step, int field_step) {
    unsigned passed = 0;
    for (int r = blockIdx.x * blockDim.x + threadIdx.x; r < n; r += gridDim.x * blockDim.x) {
        const float* row = table + r * row_step;
        if (row[field_step] < 0.3f && row[9 * field_step] > 0.5f) {
            ++passed;
        }
    }
    passed = __reduce_add_sync(0xffffffffU, passed);
    if (threadIdx.x % 32 == 0) {
        atomicAdd(count, passed);
    }
}

void count_where() {
    const int n = 1 << 22;
    const int fields = 12;
    const int period = 1 << 14;
    const auto cell = [](unsigned i) { return static_cast<float>(scramble(i) % 1000) / 1000; };
    auto rows = filled<float>(n * fields, period * fields, cell);
    kit::DeviceBuffer<float> columns(n * fields);
    for (int f = 0; f < fields; ++f) {
        auto column = filled<float>(n, period, [&](unsigned r) { return cell(r * fields + f); });
        CUDA_CHECK(
            cudaMemcpy(columns.data() + f * n, column.data(), n * sizeof(float), cudaMemcpyDeviceToDevice));
    }
    auto count = filled<unsigned>(1, 1, [](unsigned) { return 0U; });
    timed("count_where/row_store",
          [&] { count_rows<<<2048, 256>>>(rows.data(), count.data(), n, fields, 1); });
    timed("count_where/column_store",
          [&] { count_rows<<<2048, 256>>>(columns.data(), count.data(), n, 1, n); });
    timed("count_where/column_store_thread_per_row",
          [&] { count_rows<<<n / 256, 256>>>(columns.data(), count.data(), n, 1, n); });
    timed("count_where/column_store_24_blocks",
          [&] { count_rows<<<24, 256>>>(columns.data(), count.data(), n, 1, n); });
}

int main() {
    join();
    group_by();
    crc32();
    count_where();
}
