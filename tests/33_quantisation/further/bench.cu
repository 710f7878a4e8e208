#include <bench/bench.hpp>
#include <bench/matvec.hpp>

#include "problem.hpp"
#include "steps.hpp"

void bench::run_further(Suite& suite) {
    Matvec problem = large_problem();
    const QuantisedProblem<Int4Matrix> w(problem, quantise_int4);
    problem.measure(suite, "int4, four rows", w.weights(),
                    [&] { matvec_four_rows(w.matrix(), problem.x(), problem.y()); });
    problem.measure(suite, "int4, no conversions", w.weights(),
                    [&] { matvec_no_conversions(w.matrix(), problem.x(), problem.y()); });
    problem.measure(suite, "int4, eight rows", w.weights(),
                    [&] { matvec_eight_rows(w.matrix(), problem.x(), problem.y()); });
}
