// mma.sync, ldmatrix and stmatrix, checked and counted. A row is an access of the lane that names it. The
// warp meets as for a shuffle, which shows that its earlier loads are done, but orders no stores.
#include <algorithm>
#include <cstring>

#include "engine/accesses/device_access.hpp"
#include "engine/hooks/hooks.hpp"
#include "engine/races/races.hpp"
#include "engine/scheduler/collectives.hpp"
#include "intrinsics/warp_matrices.hpp"
#include "report/mistakes/matrix_mistakes.hpp"

namespace sim::detail {
namespace {

// Waits for the whole warp. The lane that wakes first calls work(everyone's part), while the others sleep.
template <typename Part, typename Work>
void as_one_warp(Thread& thread, const char* instruction, Place place, Part& part, Work work) {
    const Lanes present = meet(instruction, place, {Collective::matrix, ~Lanes{0}, instruction, &part});
    if (thread.meeting.result == nullptr) {
        return;
    }
    EachLane<Part> parts;
    for (unsigned lane = 0; lane < limits::warp_size; ++lane) {
        if ((present & lane_bit(lane)) == 0 || thread.warp->threads[lane].waiting_at != place.pc) {
            report_broken_warp(thread, lane);
            abandon_launch(thread, cudaErrorLaunchFailure);
        }
        parts[lane] = static_cast<Part*>(std::exchange(thread.warp->threads[lane].meeting.result, nullptr));
    }
    work(parts);
}

// One written byte satisfies a load, which may be of a struct with padding. A row has none.
void check_whole_row_written(Thread& thread, Allocation& tile, const void* row, std::uintptr_t pc) {
    tile.shadow.each_cell(tile.offset_of(row), matrix_row_bytes, [&](const Cell& cell, std::size_t offset) {
        if (!cell.written_since(thread.block->start)) {
            hold_unwritten_read(thread, {thread.block->id, thread.id, &site_at(thread, pc, Action::load),
                                         &tile, tile.base + offset, 1});
        }
    });
}

template <Action Kind>
void check_row(Thread& thread, const char* instruction, const void* row, std::uintptr_t pc) {
    Allocation* allocation = thread.device->memory.find(row);
    const bool shared = allocation != nullptr && allocation->space == Space::shared;
    if (shared && allocation->offset_of(row) % matrix_row_bytes != 0) {
        report_causes_first(thread);
        report_misaligned_row(thread, instruction, *allocation, row, pc);
        abandon_launch(thread, cudaErrorMisalignedAddress);
    }
    // This also finds the cause of an address that lies in no allocation.
    if (shared || allocation == nullptr) {
        thread.worker->counters.tally_at(thread.device->sites, pc, Kind).moves_matrices = true;
        watch<Kind>(row, matrix_row_bytes, true, reinterpret_cast<const void*>(pc));
    }
    if (!shared) {
        report_row_not_shared(thread, instruction, allocation, pc);
        abandon_launch(thread, cudaErrorIllegalAddress);
    }
    if (!writes(Kind)) {
        check_whole_row_written(thread, *allocation, row, pc);
    }
    if (!allocation->dynamic_shared && allocation->declaration->alignment < matrix_row_bytes) {
        thread.launch->issued.operation.unaligned_tile = allocation->declaration->name;
    }
}

bool has_pending_copy(const Block& block) {
    const AsyncCopies& copies = block.copies;
    return copies.block_start == block.start &&
           std::any_of(copies.queues.begin(), copies.queues.end(),
                       [](const CopyQueue& queue) { return !queue.pending.empty(); });
}

}  // namespace

void multiply_matrices(Product product, const unsigned* a, const unsigned* b, const unsigned* c,
                       unsigned* d) {
    const Place place = SIM_CALLER;
    Thread& thread = device_thread("mma.sync");
    ProductPart part{a, b, c, d};
    as_one_warp(thread, "mma.sync", place, part, [&](const EachLane<ProductPart>& lanes) {
        multiply_for_warp(product, lanes);
        thread.worker->counters.add_product(thread.device->sites, place.pc,
                                            product.rows * product_columns * product.depth);
        if (has_pending_copy(*thread.block)) {
            thread.launch->issued.operation.products_during_copies += 1;
        }
    });
}

void load_matrices(unsigned* registers, int count, bool transposed, const void* row) {
    const Place place = SIM_CALLER;
    Thread& thread = device_thread("ldmatrix");
    MovePart part{};
    if (thread.lane() < count * rows_a_matrix) {
        check_row<Action::load>(thread, "ldmatrix", row, place.pc);
        std::memcpy(part.row.data(), row, matrix_row_bytes);
    }
    as_one_warp(thread, "ldmatrix", place, part,
                [&](const EachLane<MovePart>& lanes) { rows_to_registers(count, transposed, lanes); });
    std::memcpy(registers, part.registers.data(), count * sizeof(unsigned));
}

void store_matrices(const unsigned* registers, int count, bool transposed, void* row) {
    const Place place = SIM_CALLER;
    Thread& thread = device_thread("stmatrix");
    MovePart part{};
    std::memcpy(part.registers.data(), registers, count * sizeof(unsigned));
    as_one_warp(thread, "stmatrix", place, part,
                [&](const EachLane<MovePart>& lanes) { registers_to_rows(count, transposed, lanes); });
    if (thread.lane() < count * rows_a_matrix) {
        check_row<Action::store>(thread, "stmatrix", row, place.pc);
        std::memcpy(row, part.row.data(), matrix_row_bytes);
    }
}

}  // namespace sim::detail
