#include "sampling/sums.hpp"

#include <cmath>

namespace sim::sampling {

constexpr std::array chain_counts{&Chain::far_waits, &Chain::near_waits, &Chain::steps,
                                  &Chain::barriers,  &Chain::grid_syncs, &Chain::instructions};

Chain scaled(Chain chain, double times) {
    for (const auto count : chain_counts) {
        chain.*count *= times;
    }
    return chain;
}

void Use::add(const Use& more, double times) {
    for (const auto count :
         {&Use::bytes, &Use::l2_sectors, &Use::l2_lines, &Use::fetches, &Use::pieces, &Use::overlaps}) {
        this->*count += more.*count * times;
    }
}

void Sums::add(const Sums& more, double times) {
    for (const auto& [number, from] : more.lines) {
        LineSums& line = lines[number];
        sim::add(line.work, from.work, times);
        line.far_waits += from.far_waits * times;
        for (std::size_t stream = 0; stream < from.uses.size(); ++stream) {
            line.use(stream).add(from.uses[stream], times);
        }
    }
    const auto multiple = [&](std::uint64_t count) {
        return std::llround(static_cast<double>(count) * times);
    };
    for (const auto traffic : {&Counts::global_loads, &Counts::global_stores, &Counts::global_atomics,
                               &Counts::shared_loads, &Counts::shared_stores, &Counts::shared_atomics,
                               &Counts::constant_loads, &Counts::matrix_loads, &Counts::matrix_stores}) {
        for (const auto count :
             {&Traffic::requests, &Traffic::lanes, &Traffic::bytes, &Traffic::sectors, &Traffic::conflicts}) {
            counts.*traffic.*count += multiple(more.counts.*traffic.*count);
        }
    }
    counts.tensor.products += multiple(more.counts.tensor.products);
    counts.tensor.multiply_adds += multiple(more.counts.tensor.multiply_adds);
    for (const auto count : chain_counts) {
        chain.*count += more.chain.*count * times;
    }
    blocks += more.blocks * times;
}

Use Sums::use(std::size_t stream) const {
    Use all;
    for (const auto& [number, line] : lines) {
        all.add(stream < line.uses.size() ? line.uses[stream] : Use(), 1);
    }
    return all;
}

}  // namespace sim::sampling
