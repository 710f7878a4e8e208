#include "cases.cuh"
#include "steps.hpp"

void bench::run_further(Suite& suite) {
    for_both_matrices([&](SparseCases& cases) {
        cases.measure(suite, ", runs", sparse_matvec_by_runs);
        cases.measure(suite, ", early starts", sparse_matvec_with_early_starts);
        cases.measure(suite, ", marks", sparse_matvec_with_marks);
    });
}
