#pragma once

// The cell that shows at place i, if both ends of a line of `length` cells are mirrors: -1 is 0, and -2 is 1.
// A cell and its image then stay equal at every step, which is just what a wall asks for.
__device__ inline int mirrored(int i, int length) {
    while (i < 0 || i >= length) {  // more than once only in a box that is thinner than the halo
        i = i < 0 ? -1 - i : 2 * length - 1 - i;
    }
    return i;
}
