// The passes of the translator. <sim/detail/kernel.hpp> and <sim/detail/variables.hpp> show what they make.
#pragma once

#include "translator/edits.hpp"
#include "translator/mode.hpp"
#include "translator/outline.hpp"

namespace sim::translator {

// Kernels become host functions that queue a launch; other functions learn on which side they may run.
void rewrite_functions(const Source& source, const Outline& outline, Edits& edits);

// Each <<<>>>, and each kernel whose address is cast to void*. Refuses a kernel that is called without
// <<<>>>.
void rewrite_launches(const Source& source, const Outline& outline, Edits& edits);

// __shared__, __device__, __constant__ and __managed__ variables.
void rewrite_variables(const Source& source, const Outline& outline, Edits& edits, Mode mode);

// Assignments such as p[i] = {1, 2, 3, 4} in device code: see <sim/detail/whole.hpp>.
void rewrite_braced_stores(const Source& source, const Outline& outline, Edits& edits);

// Local arrays whose address is taken: see <sim/detail/local_array.hpp>.
void rewrite_local_arrays(const Source& source, const Outline& outline, Edits& edits);

// Local variables with no initializer: see <sim/detail/unset_local.hpp>.
void rewrite_unset_locals(const Source& source, const Outline& outline, Edits& edits);

// The uses of extern __shared__ arrays, if there are several: see claim() in <sim/detail/variables.hpp>.
void rewrite_dynamic_shared(const Source& source, const Outline& outline, Edits& edits);

// Loops in device code: see next_turn() in <sim/detail/engine.hpp>. In a fast run only there can a thread
// that spins give way, so the loops of helper libraries count too, and so does a goto.
void rewrite_loops(const Source& source, const Outline& outline, Edits& edits, Mode mode);

// Asks g++ to unroll those loops of constant length that a GPU's compiler would. Its pragma takes lines of
// its own, after which a line marker puts the numbers right.
void unroll_loops(const Source& source, const Outline& outline, Edits& edits);

// asm statements in device code. It comes last, since it moves their operands with all changes to them.
void rewrite_inline_ptx(const Source& source, const Outline& outline, Edits& edits);
bool has_asm(const Source& source);

}  // namespace sim::translator
