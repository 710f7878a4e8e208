#include "sampling/chains.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sim::sampling {
namespace {

constexpr double far_cycles = 400;
constexpr double near_cycles = 32;
constexpr double step_cycles = 4;
constexpr double steps_of_a_jump = 4;

void add_wait(Moment& moment, Reach reach) {
    if (reach != Reach::none) {
        moment.cycles += reach == Reach::far ? far_cycles : near_cycles;
        (reach == Reach::far ? moment.far_waits : moment.near_waits) += 1;
    }
}

// Local memory has a line for each index, with a word for each lane. Indices that may differ between the
// lanes are taken to be random. A store goes through to the L2 cache.
void count_local_accesses(const Op& op, unsigned lanes, Work& work) {
    const auto distinct = [&](double draws) {
        return op.local_elements > 1
                   ? op.local_elements * (1 - std::pow(1 - (1.0 / op.local_elements), draws))
                   : 1;
    };
    const double lines = distinct(lanes);
    work.accesses += op.local_loads + op.local_stores;
    work.local_loads += op.local_loads * lines;
    work.local_stores += op.local_stores * lines;
    work.l2_write_lines += op.local_stores * lines;
    work.l2_write_sectors += op.local_stores * distinct(std::min(lanes, 8U)) * std::ceil(lanes / 8.0);
}

// Returns how many instructions that is, but for those of its requests.
double count_instructions(const Op& op, const Chains::Step& step, Work& work) {
    double instructions = op.price.amount;
    if (op.price.count != nullptr) {
        work.*op.price.count += op.price.amount;
        work.flops += op.price.flops * static_cast<float>(step.lanes);
    }
    if (op.is_branch) {
        work.branches += op.price.amount;
        instructions += op.price.amount;
    }
    if (step.has_local_memory && op.local_loads + op.local_stores > 0) {
        count_local_accesses(op, step.lanes, work);
        instructions += op.local_loads + op.local_stores;
    }
    return instructions + (op.load_reach != Reach::none || op.store_reach != Reach::none ? 1 : 0);
}

}  // namespace

double cycles_of(const Chain& chain) {
    return (chain.far_waits * far_cycles) + ((chain.near_waits + chain.barriers) * near_cycles) +
           std::max(chain.steps * step_cycles, chain.instructions);
}

// The block begins well after all that the last has left in the slots, so they need not be cleared.
void Chains::begin(std::size_t warps) {
    warps_.resize(warps);
    for (const WarpState& warp : warps_) {
        start_.wait_for(warp.issued);
    }
    start_ = {start_.cycles + (100 * far_cycles)};
    for (WarpState& warp : warps_) {
        warp.earliest = warp.issued = start_;
        warp.copies.clear();
        warp.far_waits = warp.instructions = warp.turns = 0;
    }
}

void Chains::resume(const Step& step, WarpState& warp, Sums& sums) {
    const Op& after = step.after;
    if (after.kind == Op::Kind::barrier) {
        if (std::exchange(barrier_, step.barrier) != step.barrier) {
            released_ = arriving_;
            sums.chain.barriers += 1;
        }
        warp.issued.wait_for(released_);
        warp.earliest = warp.issued;
    } else if (after.turns_at_once > 0 && warp.turns++ % after.turns_at_once == 0) {
        warp.issued.cycles += steps_of_a_jump * step_cycles;
        warp.earliest = warp.issued;
    }
}

// Takes `moment` from when the inputs are there to when the result is.
void Chains::wait(const Op& op, WarpState& warp, Moment& moment, LineSums& line) {
    Moment& stored = warp.stored[op.is_shared ? 1 : 0];
    if (op.kind == Op::Kind::access && (op.is_shared || !op.function->has_restrict)) {
        moment.wait_for(stored);
    }
    const bool takes_register = op.kind == Op::Kind::access && op.load_reach == Reach::far;
    Moment* oldest_load = takes_register ? &warp.loads[warp.next_load++ % warp.loads.size()] : &moment;
    moment.wait_for(*oldest_load);
    warp.issued.wait_for(moment);
    add_wait(moment, op.kind == Op::Kind::exchange ? Reach::near : op.load_reach);
    *oldest_load = moment;
    if (op.load_reach == Reach::far && op.kind != Op::Kind::atomic && moment.far_waits > warp.far_waits) {
        warp.far_waits = moment.far_waits;
        line.far_waits += 1;
    }
    if (op.kind == Op::Kind::access && op.store_reach != Reach::none) {
        warp.issued.wait_for(moment);
        stored.wait_for(moment);
    } else if (op.kind == Op::Kind::barrier) {
        arriving_.wait_for(warp.issued);
    } else if (op.kind == Op::Kind::copy) {
        warp.copying.wait_for(moment);
    } else if (op.kind == Op::Kind::commit) {
        warp.copies.push_back(warp.copying);
    } else if (op.kind == Op::Kind::wait) {
        for (; static_cast<int>(warp.copies.size()) > op.groups_left; warp.copies.pop_front()) {
            warp.issued.wait_for(warp.copies.front());
        }
        warp.earliest = warp.issued;
    }
}

const Op& Chains::run(const Step& step, Sums& sums) {
    WarpState& warp = warps_[step.warp];
    std::vector<Moment>& slots = warp.slots[step.after.function];
    slots.resize(step.after.function->slots);
    resume(step, warp, sums);
    const Op* op = &step.after;
    LineSums* line = nullptr;
    while (op[1].kind != Op::Kind::head && op[1].kind != Op::Kind::end && (op == &step.after || !op->meets)) {
        ++op;
        line = line == nullptr || op->line != op[-1].line ? &sums.lines[op->line] : line;
        warp.instructions += count_instructions(*op, step, line->work);
        Moment moment = warp.earliest;
        for (const int input : op->inputs) {
            moment.wait_for(slots[input]);
        }
        if (op->kind != Op::Kind::plain) {
            wait(*op, warp, moment, *line);
        } else if (op->price.amount > 0) {
            warp.issued.wait_for(moment);
        }
        moment.cycles += op->price.steps * step_cycles;
        add_wait(moment, op->local_loads > 0 && step.has_local_memory ? Reach::near : Reach::none);
        for (const int output : op->outputs) {
            slots[output] = moment;
        }
    }
    return *op;
}

Chain Chains::longest() const {
    Moment end = start_;
    Chain chain;
    for (const WarpState& warp : warps_) {
        end.wait_for(warp.issued);
        chain.instructions = std::max(chain.instructions, warp.instructions);
    }
    chain.far_waits = end.far_waits;
    chain.near_waits = end.near_waits;
    chain.steps =
        (end.cycles - start_.cycles - (end.far_waits * far_cycles) - (end.near_waits * near_cycles)) /
        step_cycles;
    return chain;
}

}  // namespace sim::sampling
