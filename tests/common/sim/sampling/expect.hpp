#pragma once

#include <sim/work.hpp>
#include <support.hpp>

#include <cmath>

inline int misses = 0;

inline void expect_near(double count, double wanted, double part, const char* name, int line) {
    if (!(std::abs(count - wanted) <= (part + 1e-6) * wanted)) {
        std::printf("line %d: %s is %g, and not %g\n", line, name, count, wanted);
        ++misses;
    }
}

#define EXPECT_NEAR(count, wanted, part) expect_near(count, wanted, part, #count, __LINE__)
#define EXPECT(count, wanted) EXPECT_NEAR(count, wanted, 0)

inline sim::LaunchWork last() {
    return sim::launch_work().back();
}
