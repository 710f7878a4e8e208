// The loops that g++ has left, because their length is not a small constant. A GPU's compiler writes several
// turns of such a loop out as one, if it can count them and they are short.
#include <algorithm>

#include "host/source.hpp"
#include "sampling/code/folding.hpp"

namespace sim::sampling {
namespace {

// In steps and accesses.
constexpr float longest_for_16_turns = 12;
constexpr float longest_for_4_turns = 60;

// What the line above a loop asks for, or 0.
int turns_asked_for(const Statement& branch) {
    constexpr std::string_view pragma = "pragma unroll ";
    const std::string above = detail::source_text({branch.file, branch.line - 1});
    const std::size_t at = above.find(pragma);
    return at != std::string::npos ? number_at(above, at + pragma.size()) : 0;
}

}  // namespace

// Whether each turn adds a constant to it. A stride that is known only at run time does not do.
bool Folding::counts_evenly(const Operand& operand, const Loop& loop) const {
    const auto& header = listing_.blocks[loop.header].statements;
    return operand.is_value && std::any_of(header.begin(), header.end(), [&](const Statement& phi) {
               const auto is_alike = [&](const Operand& other) {
                   return other.is_value && values_[other.values[0]].terms == values_[phi.value()].terms;
               };
               return phi.form == Statement::Form::phi && is_alike(operand) &&
                      std::any_of(phi.operands.begin(), phi.operands.end(), is_alike);
           });
}

int Folding::choose_turns(const Loop& loop) const {
    std::vector<const Statement*> exits;
    float length = 0;
    for (const int block : loop.blocks) {
        const BasicBlock& code = listing_.blocks[block];
        for (const Statement& statement : code.statements) {
            if (statement.name == "block_barrier" || statement.name.rfind("__tsan_volatile", 0) == 0) {
                return 1;
            }
            const auto price = prices_.find(&statement);
            length += (price != prices_.end() ? price->second.steps : 0) + (statement.is_hook() ? 1.0F : 0);
        }
        if (!code.statements.empty() && std::any_of(code.successors.begin(), code.successors.end(),
                                                    [&](int next) { return loop.blocks.count(next) == 0; })) {
            exits.push_back(&code.statements.back());
        }
    }
    if (!loop.is_innermost || exits.size() != 1) {
        return 1;
    }
    if (const int asked = turns_asked_for(*exits[0]); asked > 0) {
        return asked;
    }
    const std::vector<Operand>& sides = exits[0]->operands;
    const auto counts = [&](const Operand& side) { return counts_evenly(side, loop); };
    if (std::none_of(sides.begin(), sides.end(), counts) || length > longest_for_4_turns) {
        return 1;
    }
    return length <= longest_for_16_turns * (sides.back().is_constant ? 2 : 1) ? 16 : 4;
}

// The turns share one counter, one test and their addresses.
void Folding::share_overhead(const Loop& loop, int turns) {
    for (const int block : loop.blocks) {
        const BasicBlock& code = listing_.blocks[block];
        const bool is_exit = std::any_of(code.successors.begin(), code.successors.end(),
                                         [&](int next) { return loop.blocks.count(next) == 0; });
        for (const Statement& statement : code.statements) {
            const Value* value = statement.result.is_value ? &values_[statement.value()] : nullptr;
            const bool counts = value != nullptr && !value->is_loaded && is_linear(statement) &&
                                (value->is_only_address || counts_evenly(statement.result, loop));
            const bool indexes = statement.name == "array_ref" || statement.result.through_pointer;
            if (counts || indexes || (is_exit && statement.form == Statement::Form::branch)) {
                prices_[&statement].amount /= static_cast<float>(turns);
                prices_[&statement].steps /= static_cast<float>(turns);
            }
        }
    }
}

}  // namespace sim::sampling
