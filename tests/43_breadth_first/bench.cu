#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include <bench/bench.hpp>
#include <bench/sizes.hpp>
#include <kit/buffer.hpp>
#include <kit/ceil_div.hpp>
#include <kit/error.hpp>
#include <kit/random.hpp>
#include <kit/relaxed.cuh>

#include "graphs.hpp"
#include "search.hpp"
#include "timing.hpp"

#ifdef HAVE_RUNGS
#include "rungs.cuh"
#endif

// The starter as it was shipped, whatever the student has made of it. Its own headers are all included above,
// so none of them lands in this namespace.
namespace starter {
#include "starter/search.cu.shipped"
}

namespace {

// More than any of the graphs takes, with its levels and a search's working space.
constexpr std::size_t bytes_per_vertex = 100;

struct Problem {
    std::string name;
    kit::DeviceBuffer<int> starts;
    kit::DeviceBuffer<int> neighbours;
    int source;
    std::vector<unsigned> expected;
    std::size_t edges;
};

Problem upload(const std::string& name, const HostGraph& graph, int source) {
    const std::vector<unsigned> expected = levels_on_cpu(graph, source);
    return {name,
            kit::DeviceBuffer<int>(graph.starts),
            kit::DeviceBuffer<int>(graph.neighbours),
            source,
            expected,
            static_cast<std::size_t>(edges_reached(graph, expected))};
}

Problem make_problem(Shape shape) {
    if (shape == Shape::grid) {
        const int side = bench::fitting_side(2048, bytes_per_vertex);
        return upload("grid " + bench::shape_label(side, side), grid_graph(side, side),
                      side / 2 * side + side / 2);
    }
    const int vertices =
        bench::fitting_count(shape == Shape::power_law ? 1 << 19 : 1 << 20, bytes_per_vertex);
    if (shape == Shape::power_law) {
        return upload("power law " + bench::count_label(vertices), power_law_graph(vertices, 1), 1);
    }
    // With few edges to a vertex, many of them end in an append.
    constexpr int row_length = 4;
    HostGraph graph;
    graph.neighbours = kit::random_ints(std::size_t{row_length} * vertices, 1, 0, vertices);
    for (int v = 1; v <= vertices; ++v) {
        graph.starts.push_back(row_length * v);
    }
    return upload("uniform " + bench::count_label(vertices), graph, 1);
}

const Problem& problem_of(Shape shape) {
    static std::map<Shape, Problem> made;
    if (made.count(shape) == 0) {
        made.emplace(shape, make_problem(shape));
    }
    return made.at(shape);
}

}  // namespace

void measure_search(bench::Suite& suite, Shape shape, const std::string& step, Search call, Room room) {
    const Problem& problem = problem_of(shape);
    const Graph graph{static_cast<int>(problem.expected.size()), static_cast<int>(problem.neighbours.size()),
                      problem.starts.data(), problem.neighbours.data()};
    kit::DeviceBuffer<unsigned> levels(graph.vertices);
    kit::DeviceBuffer<int> scratch(room(graph));
    kit::DeviceBuffer<int> starter_scratch(starter::scratch_ints(graph));
    const auto by_starter = [&] {
        starter::search(graph, problem.source, levels.data(), starter_scratch.data());
    };
    const auto check = [&] {
        if (levels.to_host() != problem.expected) {
            throw std::runtime_error("the levels are not those that the CPU finds");
        }
    };
    if (step.empty()) {
        by_starter();
        check();  // a peer that did less work would be no peer
    }
    CUDA_CHECK(cudaMemset(levels.data(), 0x7E, levels.bytes()));  // neither a level nor `unreached`

    bench::Case subject{problem.name + step,
                        [&] { call(graph, problem.source, levels.data(), scratch.data()); },
                        check,
                        {{"starter", by_starter}}};
    subject.edges = problem.edges;
    suite.measure(subject);
}

void bench::run(Suite& suite) {
    measure_search(suite, Shape::grid, "", search, scratch_ints);
#ifdef HAVE_RUNGS
    const Room room = rungs::scratch_ints;
    measure_search(suite, Shape::power_law, ", a thread a vertex", rungs::search<rungs::ByGroup>, room);
#endif
    measure_search(suite, Shape::power_law, "", search, scratch_ints);
#ifdef HAVE_RUNGS
    measure_search(suite, Shape::uniform, ", atomicInc", rungs::search<rungs::ByLane>, room);
    measure_search(suite, Shape::uniform, ", atomicAdd", rungs::search<rungs::ByCompiler>, room);
    measure_search(suite, Shape::uniform, ", a thread a vertex", rungs::search<rungs::ByGroup>, room);
#endif
    measure_search(suite, Shape::uniform, "", search, scratch_ints);
}
