#include <string>

#include <bench/bench.hpp>
#include <bench/data.hpp>
#include <bench/sizes.hpp>

#include "grayscale.hpp"
#include "picture.hpp"

void bench::run(Suite& suite) {
    const Picture pattern(pattern_length, 1);
    for (int side = 512; side <= 16384; side *= 2) {
        const std::size_t pixels = static_cast<std::size_t>(side) * side;
        const std::size_t bytes = pixels * (3 + 1) * sizeof(float);  // three colours in, one gray out
        if (!has_room_for(std::to_string(side), 2 * bytes)) {        // the copy takes as much again
            break;
        }
        const auto rgb = repeating(pattern.rgb, 3 * pixels);
        kit::DeviceBuffer<float> gray(pixels);
        poison(gray);
        suite.measure({std::to_string(side),
                       [&] { grayscale(side, side, rgb.data(), gray.data()); },
                       [&] { require_repeating(gray.data(), pixels, pattern.gray, Picture::tolerance); },
                       {copy_peer(bytes)},
                       bytes});
    }
}
