// Gravity, drifting particles, heat in a cube, and the Mandelbrot set.
#include "../timed.hpp"

template <bool Rsqrt>
__device__ void attract(float4 me, float4 other, float3& sum) {
    const float dx = other.x - me.x, dy = other.y - me.y, dz = other.z - me.z;
    const float r2 = dx * dx + dy * dy + dz * dz + 0.01f;
    const float inverse = Rsqrt ? rsqrtf(r2) : 1.0f / sqrtf(r2);
    const float pull = other.w * inverse * inverse * inverse;
    sum.x += dx * pull;
    sum.y += dy * pull;
    sum.z += dz * pull;
}

__global__ void gravity_plain(const float4* bodies, float3* forces, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) {
        return;
    }
    const float4 me = bodies[i];
    float3 sum = make_float3(0, 0, 0);
    for (int j = 0; j < n; ++j) {
        attract<false>(me, bodies[j], sum);
    }
    forces[i] = sum;
}

// n is a multiple of Tile, the size of a block.
template <int Tile>
__global__ void gravity_tiled(const float4* bodies, float3* forces, int n) {
    __shared__ float4 tile[Tile];
    const int i = blockIdx.x * Tile + threadIdx.x;
    const float4 me = bodies[i];
    float3 sum = make_float3(0, 0, 0);
    for (int start = 0; start < n; start += Tile) {
        tile[threadIdx.x] = bodies[start + threadIdx.x];
        __syncthreads();
#pragma unroll 8
        for (int j = 0; j < Tile; ++j) {
            attract<true>(me, tile[j], sum);
        }
        __syncthreads();
    }
    forces[i] = sum;
}

void gravity() {
    const int n = 12288;
    auto bodies = fractions<float>(4 * n);
    kit::DeviceBuffer<float3> forces(n);
    const auto* in = reinterpret_cast<const float4*>(bodies.data());
    timed("nbody/plain", [&] { gravity_plain<<<n / 256, 256>>>(in, forces.data(), n); });
    timed("nbody/tiles_of_1024", [&] { gravity_tiled<1024><<<n / 1024, 1024>>>(in, forces.data(), n); });
    timed("nbody/tiles_of_128", [&] { gravity_tiled<128><<<n / 128, 128>>>(in, forces.data(), n); });
}

struct Particle {
    float position[3], velocity[3], mass, charge, age, radius;
};

__global__ void drift_structs(Particle* particles, int n, float dt) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) {
        return;
    }
    for (int axis = 0; axis < 3; ++axis) {
        particles[i].position[axis] += dt * particles[i].velocity[axis];
    }
}

__global__ void drift_arrays(float* position, const float* velocity, int n, float dt) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) {
        return;
    }
    for (int axis = 0; axis < 3; ++axis) {
        position[axis * n + i] += dt * velocity[axis * n + i];
    }
}

void drift() {
    const int n = 3'000'000;
    auto structs = fractions<float>(10 * n);
    auto position = fractions<float>(3 * n);
    auto velocity = fractions<float>(3 * n);
    auto* particles = reinterpret_cast<Particle*>(structs.data());
    timed("drift/structs", [&] { drift_structs<<<(n + 255) / 256, 256>>>(particles, n, 0.01f); });
    timed("drift/arrays",
          [&] { drift_arrays<<<(n + 255) / 256, 256>>>(position.data(), velocity.data(), n, 0.01f); });
    timed("drift/arrays_blocks_of_32",
          [&] { drift_arrays<<<(n + 31) / 32, 32>>>(position.data(), velocity.data(), n, 0.01f); });
}

// One Jacobi update. The faces of the cube keep their values.
__device__ void relax(const double* in, double* out, int x, int y, int z, int n) {
    const int i = (z * n + y) * n + x;
    if (x == 0 || y == 0 || z == 0 || x == n - 1 || y == n - 1 || z == n - 1) {
        out[i] = in[i];
    } else {
        out[i] = 0.4 * in[i] +
                 0.1 * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n]);
    }
}

template <bool Swapped>
__global__ void heat_cells(const double* in, double* out, int n) {
    const int a = blockIdx.x * blockDim.x + threadIdx.x;
    const int b = blockIdx.y * blockDim.y + threadIdx.y;
    const int c = blockIdx.z * blockDim.z + threadIdx.z;
    if (a < n && b < n && c < n) {
        relax(in, out, Swapped ? c : a, b, Swapped ? a : c, n);
    }
}

__global__ void heat_columns(const double* in, double* out, int n) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= n || y >= n) {
        return;
    }
    for (int z = 0; z < n; ++z) {
        relax(in, out, x, y, z, n);
    }
}

void heat() {
    const int n = 224;
    auto in = fractions<double>(n * n * n);
    kit::DeviceBuffer<double> out(n * n * n);
    const dim3 flat(32, 4, 2), grid(n / 32, n / 4, n / 2);
    timed("heat/x_first", [&] { heat_cells<false><<<grid, flat>>>(in.data(), out.data(), n); });
    timed("heat/z_first", [&] { heat_cells<true><<<grid, flat>>>(in.data(), out.data(), n); });
    timed("heat/columns",
          [&] { heat_columns<<<dim3(n / 32, n / 4), dim3(32, 4)>>>(in.data(), out.data(), n); });
}

template <typename T>
__device__ int escape_time(int x, int y, int width, int height) {
    const T cr = T(-2.1) + T(3) * x / width, ci = T(-1.2) + T(2.4) * y / height;
    T zr = 0, zi = 0;
    int steps = 0;
    while (steps < 256 && zr * zr + zi * zi < T(4)) {
        const T next = zr * zr - zi * zi + cr;
        zi = 2 * zr * zi + ci;
        zr = next;
        ++steps;
    }
    return steps;
}

template <typename T>
__global__ void mandelbrot_pixels(int* image, int width, int height) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) {
        image[y * width + x] = escape_time<T>(x, y, width, height);
    }
}

__global__ void mandelbrot_rows(int* image, int width, int height) {
    const int y = blockIdx.x;
    for (int x = threadIdx.x; x < width; x += blockDim.x) {
        image[y * width + x] = escape_time<float>(x, y, width, height);
    }
}

void mandelbrot() {
    const int w = 2560, h = 1440;
    kit::DeviceBuffer<int> image(w * h);
    const dim3 block(16, 16), grid(w / 16, h / 16);
    timed("mandelbrot/floats", [&] { mandelbrot_pixels<float><<<grid, block>>>(image.data(), w, h); });
    timed("mandelbrot/doubles", [&] { mandelbrot_pixels<double><<<grid, block>>>(image.data(), w, h); });
    timed("mandelbrot/blocks_of_3x3",
          [&] { mandelbrot_pixels<float><<<dim3((w + 2) / 3, h / 3), dim3(3, 3)>>>(image.data(), w, h); });
    timed("mandelbrot/block_per_row", [&] { mandelbrot_rows<<<h, 64>>>(image.data(), w, h); });
}

int main() {
    gravity();
    drift();
    heat();
    mandelbrot();
}
