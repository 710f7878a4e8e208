// Another order of threads, for tests that a result does not depend on it.
#pragma once

namespace sim {

// In later launches of a checked run, the last block, warp and lane go first, as they may on a card. So
// atomics are served the other way round. false brings back the usual order.
void run_in_reverse(bool reversed);

}  // namespace sim
