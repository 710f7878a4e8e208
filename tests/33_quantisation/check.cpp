#include <check/catch.hpp>
#include <check/matvec.hpp>
#include <check/stage.hpp>

#include "weights.hpp"

template <typename Weights>
static void require_any_shape() {
    for (const check::MatvecShape shape : check::awkward_matvec_shapes()) {
        check::require_matvec<Weights, float>(shape);
        check::require_matvec<Weights, bf16>(shape);
        check::require_swiglu<Weights>(shape);
    }
}

TEST_CASE("matvec and swiglu take quantised matrices of any shape") {
    check::stage(1, stages, "any shape");
    require_any_shape<Int8Weights>();
    require_any_shape<Int4Weights>();
}
