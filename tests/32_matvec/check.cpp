#include <check/catch.hpp>
#include <check/matvec.hpp>
#include <check/stage.hpp>

#include "weights.hpp"

TEST_CASE("matvec and swiglu take matrices of any shape") {
    check::stage(1, stages, "any shape");
    for (const check::MatvecShape shape : check::awkward_matvec_shapes()) {
        check::require_matvec<Bf16Weights, float>(shape);
        check::require_matvec<Bf16Weights, bf16>(shape);
    }

    if constexpr (check::has_point) {
        check::stage(2, stages, "a warp a row");
        require_shared_rows();
        check::stage(3, stages, "wide loads");
        require_wide_loads();
    }

    check::stage(4, stages, "SwiGLU");
    for (const check::MatvecShape shape : check::awkward_matvec_shapes()) {
        check::require_swiglu<Bf16Weights>(shape);
    }
    if constexpr (check::has_point) {
        require_fused_swiglu();
    }
}
