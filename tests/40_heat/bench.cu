#include "timing.hpp"

#ifdef HAVE_RUNGS
#include "rungs.cuh"
#endif

void bench::run(Suite& suite) {
    HeatCases one_step(1);
#ifdef HAVE_RUNGS
    one_step.measure(suite, ", seven loads", rungs::diffuse<1>);
    one_step.measure(suite, ", marching", rungs::diffuse<8>);
#endif
    one_step.measure(suite, "", diffuse);
}
