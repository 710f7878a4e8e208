#include <string>

#include <bench/bench.hpp>
#include <kit/device.hpp>

#include "kv_cache.hpp"
#include "tile.cuh"
#include "timing.cuh"

#ifdef HAVE_RUNGS
#include "rungs.cuh"
#endif

// The first rung is the starter itself. Its headers stand above, so they stay out of the namespace.
namespace starter {
#include "starter/kv_cache.cu.shipped"
}

void bench::run(Suite& suite) {
    const int length = timed_length();
    const std::string size = std::to_string(length);
    {
        LongCache full(timed_heads, length, length);
        full.measure(suite, size + ", a warp a query", starter::attend, starter::attend_scratch_floats);
#ifdef HAVE_RUNGS
        full.measure(suite, size + ", grouped alone", rungs::one_idea<true>, attend_scratch_floats);
        full.measure(suite, size + ", split alone", rungs::one_idea<false>, attend_scratch_floats);
#endif
        full.measure(suite, size, attend, attend_scratch_floats);
    }
    LongCache(timed_heads, 100, length).measure(suite, "100 of " + size, attend, attend_scratch_floats);
}
