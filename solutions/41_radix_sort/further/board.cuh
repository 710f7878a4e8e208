// Lesson 22's look-back, for 256 sums at once. The board has a row for each tile, and a column for each
// digit.
#pragma once

#include "block.cuh"

namespace sweep {

// A count and its kind in one word, so that no block can see half of a post. 0 is no post yet.
struct Post {
    static constexpr unsigned end_flag = 1U << 31U;
    unsigned word;

    // How many of the tile's keys have this digit.
    __device__ static Post own_count(int count) { return {count + 1U}; }
    // Where those keys end in the output, which is where the next tile's start.
    __device__ static Post end(int place) { return {place | end_flag}; }

    [[nodiscard]] __device__ bool is_there() const { return word != 0; }
    [[nodiscard]] __device__ bool is_end() const { return word >= end_flag; }
    [[nodiscard]] __device__ int value() const {
        return static_cast<int>(is_end() ? word - end_flag : word - 1);
    }
};

// The posts for this thread's digit. Tile -1 has one too, whose end is where the digit starts in the output.
class Column {
public:
    __device__ explicit Column(unsigned* board) : words_(board + radix + threadIdx.x) {}

    __device__ void post(int tile, Post news) const {
        __nv_atomic_store(words_ + tile * radix, &news.word, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
    }

    // Where the tile's keys with this digit start in the output.
    [[nodiscard]] __device__ int look_back(int tile) const {
        int sum = 0;
        for (int other = tile - 1;; --other) {
            const Post found = wait_for(other);
            sum += found.value();
            if (found.is_end()) {
                return sum;
            }
        }
    }

private:
    [[nodiscard]] __device__ Post wait_for(int tile) const {
        Post found;
        do {
            __nv_atomic_load(words_ + tile * radix, &found.word, __NV_ATOMIC_RELAXED,
                             __NV_THREAD_SCOPE_DEVICE);
        } while (!found.is_there());
        return found;
    }

    unsigned* words_;
};

// Where things lie in the sort's working space.
struct Boards {
    int* totals;      // [passes][radix]: how many keys have each digit
    int* tickets;     // [passes]: the next tile to be taken
    unsigned* posts;  // a board for each pass
    int board_words;

    [[nodiscard]] __host__ __device__ unsigned* of_pass(unsigned pass) const {
        return posts + pass * board_words;
    }
};

// Clears the boards, and makes the posts of tile -1. It is in histograms.cu.
Boards prepare_boards(int n, int tiles, const unsigned* in, int* scratch);

}  // namespace sweep
