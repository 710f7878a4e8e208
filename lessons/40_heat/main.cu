// Lets a hot ring and a hot ball cool in a box, and draws the slice through their middle.
// With no arguments it draws on the terminal, and tries the kernel on a large box.
// For a picture: ./steps run 40 -- OUT.png

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <kit/buffer.hpp>
#include <kit/device.hpp>
#include <kit/image.hpp>
#include <kit/outcome.hpp>
#include <kit/program.hpp>
#include <kit/random.hpp>

#include "heat.hpp"
#include "reference.hpp"

constexpr float rate = 0.125f;

// The two arrays of a box, on the device.
class Buffers {
public:
    Buffers(Box box, const std::vector<float>& start) : box_(box), cells_(start), spare_(start.size()) {
        CUDA_CHECK(cudaMemset(spare_.data(), 0xFF, spare_.bytes()));  // NaNs, so that a missed cell shows
    }

    void run(int steps) { result_ = diffuse(box_, rate, steps, cells_.data(), spare_.data()); }

    [[nodiscard]] std::vector<float> result() const {
        CUDA_CHECK(cudaGetLastError());
        if (result_ != cells_.data() && result_ != spare_.data()) {
            throw std::runtime_error("diffuse() returned neither `cells` nor `spare`");
        }
        return (result_ == cells_.data() ? cells_ : spare_).to_host();
    }

private:
    Box box_;
    kit::DeviceBuffer<float> cells_;
    kit::DeviceBuffer<float> spare_;
    const float* result_ = nullptr;
};

struct Scene {
    Box box;
    std::vector<float> before;
    std::vector<float> after;
};

// A ring, and a ball that touches the east wall. They start at 1, and everything else at 0.
static Scene cool_down(int height, int steps) {
    const Box box{2 * height, height, height / 2};
    std::vector<float> start;
    for (int z = 0; z < box.depth; ++z) {
        for (int y = 0; y < box.height; ++y) {
            for (int x = 0; x < box.width; ++x) {
                // The middle of the cell, in heights of the box, from the middle of the west wall.
                const double along = (x + 0.5) / height;
                const double across = (y + 0.5) / height - 0.5;
                const double up = (z + 0.5 - box.depth / 2.0) / height;
                const bool ring = std::hypot(std::hypot(along - 0.6, across) - 0.3, up) < 0.12;
                const bool ball = std::hypot(along - 1.8, across, up) < 0.25;
                start.push_back(ring || ball ? 1 : 0);
            }
        }
    }
    Buffers buffers(box, start);
    buffers.run(steps);
    return {box, start, buffers.result()};
}

// Row y of the middle slice. The hotter a cell, the fuller its character.
static std::string shaded(Box box, const std::vector<float>& cells, int y) {
    constexpr std::string_view shades = " .:-=+*#%@";
    std::string text;
    for (int x = 0; x < box.width; ++x) {
        const float heat = std::clamp(cells[index_of(box, x, y, box.depth / 2)], 0.0f, 1.0f);
        text += std::isnan(heat) ? '?' : shades[std::lround(heat * (shades.size() - 1))];
    }
    return text;
}

static void show_slice() {
    const int steps = 7;
    const auto [box, before, after] = cool_down(18, steps);
    std::printf("The middle slice, at the start and after %d steps:\n", steps);
    for (int y = 0; y < box.height; y += 2) {  // a character is twice as high as it is wide
        std::printf("|%s|  |%s|\n", shaded(box, before, y).c_str(), shaded(box, after, y).c_str());
    }
    std::printf("All the heat in the box: %.1f, then %.1f\n",
                std::accumulate(before.begin(), before.end(), 0.0),
                std::accumulate(after.begin(), after.end(), 0.0));
}

// The middle slice, glowing like iron: from black through red and yellow to white.
static std::vector<float> glowing(Box box, const std::vector<float>& cells) {
    std::vector<float> rgb;
    const int middle = box.depth / 2;
    for (size_t i = index_of(box, 0, 0, middle); i < index_of(box, 0, 0, middle + 1); ++i) {
        rgb.insert(rgb.end(), {3 * cells[i], 3 * cells[i] - 1, 3 * cells[i] - 2});
    }
    return rgb;
}

static void write_slice(const std::string& path) {
    kit::require_writable_png(path);
    const int height = kit::problem_size(320, 60);
    const int steps = height * height / 64;  // to spread over twice as many cells takes four times the steps
    const auto [box, before, after] = cool_down(height, steps);
    kit::ColourImage picture(box.width, 2 * height);
    picture.set({0, 0, box.width, height}, glowing(box, before));
    picture.set({0, height, box.width, height}, glowing(box, after));
    picture.write_png(path);
    std::printf("Wrote %s: the middle slice of %d x %d x %d cells, at the start and after %d steps\n",
                path.c_str(), box.width, box.height, box.depth, steps);
}

static bool try_large_box() {
    const int side = kit::problem_size(256, 32);
    const int steps = 3;
    const Box box{side, side, side};
    const std::vector<float> start = kit::random_floats(box.size(), 1);
    Buffers buffers(box, start);
    return kit::try_kernel(
        std::to_string(steps) + " steps of " + std::to_string(side) + " cubed",
        {2.0 * sizeof(float) * box.size() * steps}, [&] { buffers.run(steps); },
        [&] {
            return !kit::first_mismatch(buffers.result(), diffused(box, rate, steps, start), heat_tolerance);
        });
}

int main(int argc, char** argv) {
    if (argc == 1) {
        return kit::run([] {
            show_slice();
            return try_large_box() ? 0 : 1;
        });
    }
    const std::string argument = argv[1];
    if (argc == 2 && argument[0] != '-') {
        return kit::run([&] { write_slice(argument); });
    }
    const bool help = argument == "--help" || argument == "-h";
    std::fputs(
        "usage: 40_heat [OUT.png]\n"
        "Draws a slice of a box in which heat spreads: on the terminal, or as a colour PNG.\n",
        help ? stdout : stderr);
    return help ? 0 : 2;
}
