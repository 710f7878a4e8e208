// wmma, mma.sync, ldmatrix and stmatrix. The arithmetic and the layouts are those of a checked run.
#include <cstring>

#include "engine/scheduler/collectives.hpp"
#include "intrinsics/fragment_products.hpp"
#include "sampling/hooks.hpp"

namespace sim::detail {
namespace {

// Waits for the whole warp. The lane that wakes first calls work(everyone's part), while the others sleep.
template <typename Part, typename Work>
void with_whole_warp(Place place, Part& part, Work work) {
    Thread& thread = device_thread("a call for the tensor cores");
    if (meet("", place, {Collective::matrix, ~Lanes{0}, nullptr, &part}) != ~Lanes{0}) {
        abandon_launch(thread, cudaErrorLaunchFailure);
    }
    if (thread.meeting.result != nullptr) {
        EachLane<Part> parts;
        for (unsigned lane = 0; lane < limits::warp_size; ++lane) {
            parts[lane] =
                static_cast<Part*>(std::exchange(thread.warp->threads[lane].meeting.result, nullptr));
        }
        work(parts);
    }
}

// One lane moves the shares of all, so that the call orders the warp's accesses as __syncwarp() does.
void transfer_fragment(Place place, Fragment fragment, const void* memory, unsigned stride, bool crosswise,
                       sampling::Role role) {
    if (const unsigned own = lane_id(); sampling::running_sample->is_counting) {
        each_run(fragment, own, memory, stride, crosswise, [&](void*, void* in_memory, std::size_t bytes) {
            sampling::note_access(in_memory, {place.pc, role, bytes});
        });
    }
    const bool loads = role == sampling::Role::load;
    with_whole_warp(place, fragment, [&](const EachLane<Fragment>& lanes) {
        for (unsigned lane = 0; lane < limits::warp_size; ++lane) {
            each_run(*lanes[lane], lane, memory, stride, crosswise,
                     [&](void* in_lane, void* in_memory, std::size_t bytes) {
                         std::memcpy(loads ? in_lane : in_memory, loads ? in_memory : in_lane, bytes);
                     });
        }
    });
}

void count_product(Place place, Element input, unsigned multiply_adds) {
    const bool is_half = input == Element::half || input == Element::bfloat16;
    sampling::running_sample->meter().add_product(place.pc,
                                                  is_half                     ? &sim::Work::tensor_half
                                                  : input == Element::tf32    ? &sim::Work::tensor_tf32
                                                  : input == Element::float64 ? &sim::Work::tensor_fp64
                                                                              : &sim::Work::tensor_int8,
                                                  multiply_adds);
}

}  // namespace

void estimating_load_fragment(Fragment fragment, const void* memory, unsigned stride, bool crosswise) {
    transfer_fragment(SIM_CALLER, fragment, memory, stride, crosswise, sampling::Role::load);
    repeat_share(fragment);
}

void estimating_store_fragment(Fragment fragment, void* memory, unsigned stride, bool crosswise) {
    transfer_fragment(SIM_CALLER, fragment, memory, stride, crosswise, sampling::Role::store);
}

// Flattened, or the linker would take the checked library's unoptimised copies of the inline functions.
__attribute__((flatten)) void estimating_multiply_fragments(Fragment d, Fragment a, Fragment b, Fragment c,
                                                            bool saturate) {
    const Place place = SIM_CALLER;
    Operands operands{d, a, b, c};
    with_whole_warp(place, operands, [&](const EachLane<Operands>& lanes) {
        multiply_operands(lanes, saturate, current_thread->worker->matrices);
        count_product(place, a.kind->element, d.kind->lines * d.kind->length * depth_of(*a.kind));
    });
}

void estimating_multiply_matrices(Product product, const unsigned* a, const unsigned* b, const unsigned* c,
                                  unsigned* d) {
    const Place place = SIM_CALLER;
    ProductPart part{a, b, c, d};
    with_whole_warp(place, part, [&](const EachLane<ProductPart>& lanes) {
        multiply_for_warp(product, lanes);
        count_product(place, product.a, product.rows * product_columns * product.depth);
    });
}

void estimating_load_matrices(unsigned* registers, int count, bool transposed, const void* row) {
    const Place place = SIM_CALLER;
    MovePart part{};
    if (lane_id() < count * static_cast<int>(rows_a_matrix)) {
        sampling::note_access(row, {place.pc, sampling::Role::matrix_load, matrix_row_bytes});
        std::memcpy(part.row.data(), row, matrix_row_bytes);
    }
    with_whole_warp(place, part,
                    [&](const EachLane<MovePart>& lanes) { rows_to_registers(count, transposed, lanes); });
    std::memcpy(registers, part.registers.data(), count * sizeof(unsigned));
}

void estimating_store_matrices(const unsigned* registers, int count, bool transposed, void* row) {
    const Place place = SIM_CALLER;
    MovePart part{};
    std::memcpy(part.registers.data(), registers, count * sizeof(unsigned));
    with_whole_warp(place, part,
                    [&](const EachLane<MovePart>& lanes) { registers_to_rows(count, transposed, lanes); });
    if (lane_id() < count * static_cast<int>(rows_a_matrix)) {
        sampling::note_access(row, {place.pc, sampling::Role::matrix_store, matrix_row_bytes});
        std::memcpy(row, part.row.data(), matrix_row_bytes);
    }
}

}  // namespace sim::detail
