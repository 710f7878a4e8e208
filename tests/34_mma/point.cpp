#include <cstdint>
#include <string>

#include <check/budget.hpp>
#include <check/catch.hpp>
#include <check/launches.hpp>
#include <check/stage.hpp>
#include <sim/record.hpp>

#include "values.hpp"

constexpr check::ProductShape shape{128, 128, 512};
constexpr std::uint64_t products = std::uint64_t{shape.m / 16} * (shape.n / 8) * (shape.k / 16);

static void require_budget(const sim::Operation& launch, const check::Budget& budget) {
    check::require_within(shape.situation(), {launch}, budget);
}

static void require_tensor_cores(const sim::Operation& launch) {
    const std::uint64_t needed = shape.c_size() * shape.k;
    check::require(launch.counts.tensor.multiply_adds >= needed,
                   shape.situation() + ", the values are right, but the tensor cores did " +
                       std::to_string(launch.counts.tensor.multiply_adds) + " of the " +
                       std::to_string(needed) + " multiply-adds.",
                   check::wrong_way);
}

static void require_ldmatrix(const sim::Operation& launch) {
    // Sums may pass through shared memory on their way out. Loading only b by hand would take 16.
    require_budget(launch, {"bytes of ordinary loads from shared memory for each element of c",
                            [](const sim::Counts& counts) {
                                return counts.shared_loads.bytes - counts.matrix_loads.bytes;
                            },
                            static_cast<double>(shape.c_size()), sizeof(float),
                            "can one ldmatrix fetch all four of these registers?"});
    check::require(launch.counts.matrix_loads.bytes >= (shape.a_size() + shape.b_size()) * sizeof(__half),
                   shape.situation() + ", the values are right, but ldmatrix does not load all of a and b.",
                   check::wrong_way);
    require_budget(launch, {"bytes loaded by ldmatrix for each mma.sync",
                            [](const sim::Counts& counts) { return counts.matrix_loads.bytes; }, products,
                            256, "can a fragment serve a whole row or column of the warp's patches?"});
    if (launch.unaligned_tile != nullptr) {
        check::require(false,
                       shape.situation() + ", the values are right, but only by luck: ldmatrix is given " +
                           launch.unaligned_tile +
                           ", which need not begin at a multiple of 16 bytes.\n"
                           "  hint: declare it as __shared__ __align__(16).",
                       check::wrong_way);
    }
}

static void require_no_conflicts(const sim::Operation& launch) {
    require_budget(launch, {"bank conflicts for each ldmatrix",
                            [](const sim::Counts& counts) { return counts.matrix_loads.conflicts; },
                            static_cast<double>(launch.counts.matrix_loads.requests), 0,
                            "in which banks do the eight rows of one matrix lie?"});
}

static void require_overlap(const sim::Operation& launch) {
    check::require(2 * launch.products_during_copies >= launch.matrix_products,
                   shape.situation() + ", the values are right, but only " +
                       std::to_string(launch.products_during_copies) + " of the " +
                       std::to_string(launch.matrix_products) +
                       " mma.sync ran while a copy was under way. At least half must.\n"
                       "  hint: does the wait also wait for the copies that have only just been started?",
                   check::wrong_way);
}

TEST_CASE("ldmatrix feeds the tensor cores without conflicts, while the next slices travel") {
    sim::clear_record();
    require_right(shape);
    const sim::Operation launch = check::only_launch(shape.c_size() * sizeof(__half));
    require_tensor_cores(launch);
    check::stage(2, 4, "ldmatrix");
    require_ldmatrix(launch);
    check::stage(3, 4, "the swizzle");
    require_no_conflicts(launch);
    check::stage(4, 4, "the pipeline");
    require_overlap(launch);
}
