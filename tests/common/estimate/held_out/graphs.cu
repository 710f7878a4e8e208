// Kernels that work on graphs.
#include "../timed.hpp"

// Compressed rows, with the source of each edge too.
struct Graph {
    const int* starts;
    const int* from;
    const int* to;
    int edges;
};

template <typename T>
kit::DeviceBuffer<T> uploaded(const std::vector<T>& values) {
    return filled<T>(values.size(), values.size(), [&](std::size_t i) { return values[i]; });
}

// Calls job with a graph in which one vertex in 64 has many edges. Each list of neighbours ascends.
template <typename Job>
void with_graph(int vertices, const Job& job) {
    std::vector<int> starts{0};
    std::vector<int> from;
    std::vector<int> to;
    for (int v = 0; v < vertices; ++v) {
        const unsigned r = scramble(v + 1);
        const int degree = r % 64 == 0 ? 64 + (r >> 8) % 128 : 2 + (r >> 8) % 12;
        const int gap = vertices / degree;
        for (int k = 0; k < degree; ++k) {
            from.push_back(v);
            to.push_back(k * gap + scramble(from.size() + 77) % gap);
        }
        starts.push_back(to.size());
    }
    auto device_starts = uploaded(starts);
    auto device_from = uploaded(from);
    auto device_to = uploaded(to);
    job(Graph{device_starts.data(), device_from.data(), device_to.data(), starts.back()});
}

// A step of PageRank, where a vertex lists those that link to it. Lanes threads share a vertex.
template <int Lanes>
__global__ void rank_vertices(Graph g, const float* shares, float* ranks) {
    const int t = blockIdx.x * blockDim.x + threadIdx.x;
    const int v = t / Lanes;
    float sum = 0;
    for (int e = g.starts[v] + t % Lanes; e < g.starts[v + 1]; e += Lanes) {
        sum += shares[g.to[e]];
    }
    for (int step = Lanes / 2; step > 0; step /= 2) {
        sum += __shfl_down_sync(0xffffffffU, sum, step, Lanes);
    }
    if (t % Lanes == 0) {
        ranks[v] += 0.85f * sum;
    }
}

__global__ void rank_edges(Graph g, const float* shares, float* ranks) {
    const int e = blockIdx.x * blockDim.x + threadIdx.x;
    if (e < g.edges) {
        atomicAdd(&ranks[g.from[e]], 0.85f * shares[g.to[e]]);
    }
}

void pagerank(const Graph& g, int n) {
    auto shares = fractions<float>(n);
    auto ranks = fractions<float>(n);
    timed("pagerank/thread_per_vertex",
          [&] { rank_vertices<1><<<n / 256, 256>>>(g, shares.data(), ranks.data()); });
    timed("pagerank/warp_per_vertex",
          [&] { rank_vertices<32><<<n / 8, 256>>>(g, shares.data(), ranks.data()); });
    timed("pagerank/atomic_per_edge",
          [&] { rank_edges<<<(g.edges + 255) / 256, 256>>>(g, shares.data(), ranks.data()); });
}

// These mark the unvisited neighbours of one level of a breadth-first search.
__global__ void expand_vertices(Graph g, const int* levels, int* next, int level) {
    const int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (levels[v] != level) {
        return;
    }
    for (int e = g.starts[v]; e < g.starts[v + 1]; ++e) {
        if (levels[g.to[e]] < 0) {
            next[g.to[e]] = 1;
        }
    }
}

__global__ void expand_edges(Graph g, const int* levels, int* next, int level) {
    const int e = blockIdx.x * blockDim.x + threadIdx.x;
    if (e < g.edges && levels[g.from[e]] == level && levels[g.to[e]] < 0) {
        next[g.to[e]] = 1;
    }
}

__global__ void expand_blocks(Graph g, const int* levels, int* next, int level) {
    const int v = blockIdx.x;
    if (levels[v] != level) {
        return;
    }
    for (int e = g.starts[v] + threadIdx.x; e < g.starts[v + 1]; e += blockDim.x) {
        if (levels[g.to[e]] < 0) {
            next[g.to[e]] = 1;
        }
    }
}

void bfs(const Graph& g, int n) {
    auto levels = filled<int>(
        n, n, [](unsigned i) { return std::max(-1, static_cast<int>(scramble(i + 999) % 8) - 4); });
    kit::DeviceBuffer<int> next(n);
    timed("bfs/thread_per_vertex",
          [&] { expand_vertices<<<n / 256, 256>>>(g, levels.data(), next.data(), 3); });
    timed("bfs/thread_per_edge",
          [&] { expand_edges<<<(g.edges + 255) / 256, 256>>>(g, levels.data(), next.data(), 3); });
    timed("bfs/block_per_vertex", [&] { expand_blocks<<<n, 32>>>(g, levels.data(), next.data(), 3); });
}

// These count the neighbours that the two ends of each edge share.
__global__ void common_by_merge(Graph g, int* counts) {
    const int e = blockIdx.x * blockDim.x + threadIdx.x;
    if (e >= g.edges) {
        return;
    }
    int i = g.starts[g.from[e]];
    int j = g.starts[g.to[e]];
    const int i_end = g.starts[g.from[e] + 1];
    const int j_end = g.starts[g.to[e] + 1];
    int count = 0;
    while (i < i_end && j < j_end) {
        const int a = g.to[i];
        const int b = g.to[j];
        count += a == b;
        i += a <= b;
        j += b <= a;
    }
    counts[e] = count;
}

__global__ void common_by_pairs(Graph g, int* counts) {
    const int e = blockIdx.x * blockDim.x + threadIdx.x;
    if (e >= g.edges) {
        return;
    }
    const int u = g.from[e];
    const int v = g.to[e];
    int count = 0;
    for (int i = g.starts[u]; i < g.starts[u + 1]; ++i) {
        for (int j = g.starts[v]; j < g.starts[v + 1]; ++j) {
            count += g.to[i] == g.to[j];
        }
    }
    counts[e] = count;
}

void triangles(const Graph& g) {
    kit::DeviceBuffer<int> counts(g.edges);
    const int blocks = (g.edges + 127) / 128;
    timed("triangles/all_pairs", [&] { common_by_pairs<<<blocks, 128>>>(g, counts.data()); });
    timed("triangles/merge", [&] { common_by_merge<<<blocks, 128>>>(g, counts.data()); });
}

// One round of Floyd and Warshall's algorithm: the paths by way of vertex k.
__global__ void relax_cells(const float* in, float* out, int n, int k) {
    const int j = blockIdx.x * blockDim.x + threadIdx.x;
    const int i = blockIdx.y * blockDim.y + threadIdx.y;
    out[i * n + j] = fminf(in[i * n + j], in[i * n + k] + in[k * n + j]);
}

__global__ void relax_rows(const float* in, float* out, int n, int k) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int j = 0; j < n; ++j) {
        out[i * n + j] = fminf(in[i * n + j], in[i * n + k] + in[k * n + j]);
    }
}

void floyd() {
    const int n = 3072;
    const int k = 100;
    auto in = fractions<float>(n * n);
    kit::DeviceBuffer<float> out(n * n);
    timed("floyd/thread_per_row", [&] { relax_rows<<<n / 64, 64>>>(in.data(), out.data(), n, k); });
    timed("floyd/blocks_of_4x4",
          [&] { relax_cells<<<dim3(n / 4, n / 4), dim3(4, 4)>>>(in.data(), out.data(), n, k); });
    timed("floyd/blocks_of_16x16",
          [&] { relax_cells<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(in.data(), out.data(), n, k); });
}

int main() {
    const int vertices = 1 << 19;
    with_graph(vertices, [&](const Graph& g) {
        pagerank(g, vertices);
        bfs(g, vertices);
    });
    with_graph(1 << 16, triangles);
    floyd();
}
