#include "sampling/code/folding.hpp"

#include <algorithm>
#include <cstdlib>

#include "sampling/code/calls.hpp"
#include "sampling/code/types.hpp"

namespace sim::sampling {
namespace {

using Form = Statement::Form;

std::uint64_t scrambled(std::uint64_t number) {
    number = (number + 1) * 0x9e3779b97f4a7c15;
    return (number ^ (number >> 29)) * 0xbf58476d1ce4e5b9;
}

bool is_sum(const Statement* statement) {
    return is_among(statement->name, {"plus_expr", "minus_expr", "pointer_plus_expr"});
}

template <typename Visit>
void each_operand(const Statement& statement, Visit visit) {
    if (!statement.result.is_value) {
        visit(statement.result);
    }
    std::for_each(statement.operands.begin(), statement.operands.end(), visit);
}

bool loads(const Statement& statement) {
    return std::any_of(statement.operands.begin(), statement.operands.end(), [](const Operand& operand) {
        return (operand.through_pointer || !operand.local.empty()) && !operand.is_address;
    });
}

}  // namespace

Folding::Folding(const Listing& listing, const Flow& flow)
    : listing_(listing), flow_(flow), values_(listing.types.size()) {
    for (std::size_t value = 0; value < values_.size(); ++value) {
        values_[value].terms = scrambled(value);
    }
    find_users();
    for (const int block : flow.order) {
        for (const Statement& statement : listing.blocks[block].statements) {
            prices_[&statement] = statement.is_hook() ? Price() : price_of(statement, listing.types);
            follow(statement, block);
            follow_copy(statement, block);
            fold(statement, block);
        }
    }
    for (const Loop& loop : flow.loops) {
        share_overhead(loop, turns_at_once_[&loop] = choose_turns(loop));
    }
}

// Backwards, so that a value's users are known before it is.
void Folding::find_users() {
    std::vector<bool> is_data(values_.size());
    const auto use = [&](const Statement& statement, bool as_address) {
        each_operand(statement, [&](const Operand& operand) {
            for (const int value : operand.values) {
                values_[value].users.push_back(&statement);
                is_data[value] = is_data[value] || (operand.is_value && !as_address);
            }
        });
    };
    for (const BasicBlock& block : listing_.blocks) {
        for (const Statement& statement : block.statements) {
            if (statement.form == Form::phi) {
                use(statement, false);
            }
        }
    }
    for (auto block = flow_.order.rbegin(); block != flow_.order.rend(); ++block) {
        const std::vector<Statement>& statements = listing_.blocks[*block].statements;
        for (auto statement = statements.rbegin(); statement != statements.rend(); ++statement) {
            Value* value = statement->result.is_value ? &values_[statement->value()] : nullptr;
            if (value != nullptr) {
                value->source = &*statement;
                value->block = *block;
                value->is_only_address = !is_data[statement->value()];
            }
            const bool is_dead =
                statement->form == Form::assignment && value != nullptr && value->users.empty();
            if (statement->form != Form::phi && !statement->is_hook() && !is_dead) {
                use(*statement, moves_memory(*statement) ||
                                    (value != nullptr && value->is_only_address && is_linear(*statement)));
            }
        }
    }
}

bool Folding::is_linear(const Statement& statement) const {
    const auto is_integer = [&](const Operand& operand) {
        return !operand.is_value || !is_float(listing_.types[operand.values[0]]);
    };
    if (!is_integer(statement.result) || statement.operands.empty() || !is_integer(statement.operands[0])) {
        return false;
    }
    return is_sum(&statement) ||
           is_among(statement.name, {"nop_expr", "ssa_name", "addr_expr", "shared_offset", "shared_address",
                                     "global_address"}) ||
           (is_among(statement.name, {"mult_expr", "lshift_expr"}) && statement.operands[1].is_constant);
}

// Each unknown stands as a large random number, so that equal sums come out equal in any order.
std::uint64_t Folding::terms_of(const Statement& statement) const {
    const auto of = [&](const Operand& operand) {
        std::uint64_t terms = 0;
        for (std::size_t i = 0; i < operand.values.size(); ++i) {
            terms += values_[operand.values[i]].terms * (i == 0 ? 1 : scrambled(i));
        }
        return terms;
    };
    const std::uint64_t first = of(statement.operands[0]);
    if (statement.operands.size() == 1) {
        return first;
    }
    const Operand& second = statement.operands[1];
    if (is_sum(&statement)) {
        return statement.name == "minus_expr" ? first - of(second) : first + of(second);
    }
    const std::uint64_t number = std::strtoull(second.text.c_str(), nullptr, 10);
    return statement.name == "mult_expr" ? first * number : first << (number % 64);
}

bool Folding::is_per_lane(const Operand& operand) const {
    return operand.text.rfind("threadIdx", 0) == 0 ||
           std::any_of(operand.values.begin(), operand.values.end(),
                       [&](int value) { return values_[value].is_per_lane; });
}

bool Folding::is_used_by_program(int value) const {
    const auto& users = values_[value].users;
    return std::any_of(users.begin(), users.end(), [&](const Statement* user) {
        return origin_of(*user) != Origin::machinery || user->form == Form::phi ||
               !user->result.local.empty() || (user->result.is_value && is_used_by_program(user->value()));
    });
}

bool Folding::is_fixed(const Operand& operand) const {
    const Statement* source = operand.values.size() == 1 ? values_[operand.values[0]].source : nullptr;
    return source != nullptr && source->name == "var_decl" && !loads(*source);
}

void Folding::follow(const Statement& statement, int block) {
    if (!statement.result.is_value) {
        return;
    }
    Value& value = values_[statement.value()];
    const bool is_opaque =
        statement.form == Form::call && !is_linear(statement) && statement.name != "lane_id";
    value.is_loaded = loads(statement) || is_opaque;
    value.is_bookkeeping = statement.is_hook() || statement.name == "__cxa_guard_acquire";
    value.is_per_lane = value.is_loaded || statement.name == "lane_id" ||
                        std::any_of(statement.operands.begin(), statement.operands.end(),
                                    [&](const Operand& operand) { return is_per_lane(operand); });
    value.varies_at = value.is_loaded || statement.form == Form::phi ? flow_.depth(block) : 0;
    for (const Operand& operand : statement.operands) {
        for (const int input : operand.values) {
            const Value& from = values_[input];
            value.varies_at = std::min(std::max(value.varies_at, from.varies_at), flow_.depth(block));
            value.is_loaded = value.is_loaded || (from.is_loaded && from.varies_at >= flow_.depth(block));
            value.is_bookkeeping = value.is_bookkeeping || from.is_bookkeeping;
        }
    }
    if (is_linear(statement)) {
        value.terms = terms_of(statement);
    } else if (!value.is_loaded && statement.operands.size() == 1 && statement.operands[0].values.empty()) {
        value.terms = std::hash<std::string>()(statement.operands[0].text);  // threadIdx.x, or an array
    }
}

void Folding::fold(const Statement& statement, int block) {
    Price& price = prices_[&statement];
    const auto is_new_address = [&](std::uint64_t terms) {
        const Loop* loop = flow_.innermost(block);
        return addresses_.insert(terms + scrambled(loop != nullptr ? loop->header : 0)).second;
    };
    each_operand(statement, [&](const Operand& operand) {
        if (operand.is_value && values_[operand.values[0]].is_bookkeeping) {
            price = {};
        } else if (operand.through_pointer && operand.values.size() > 1 && !operand.is_address) {
            std::uint64_t terms = 0;
            bool varies = false;
            for (const int index : operand.values) {
                terms = scrambled(terms + values_[index].terms);
                varies = varies || values_[index].varies_at >= flow_.depth(block);
            }
            price = varies && is_new_address(terms) ? Price{&Work::integer, 1, 1} : price;
        }
    });
    if (!statement.result.is_value || statement.form == Form::phi) {
        return;
    }
    const Value& value = values_[statement.value()];
    const auto is_intrinsic = [](const Statement* part) { return origin_of(*part) == Origin::intrinsic; };
    const bool is_within_intrinsic =
        is_intrinsic(&statement) && std::all_of(value.users.begin(), value.users.end(), is_intrinsic);
    const bool is_hoisted = value.varies_at < flow_.depth(block);
    if (statement.form == Form::call) {
        fold_halves(statement);
    } else if (value.users.empty() || is_hoisted || is_within_intrinsic ||
               (is_linear(statement) && !is_new_address(value.terms) && value.is_only_address)) {
        price = {};
    } else if (is_sum(&statement)) {
        fuse(statement);
    } else if ((price.count == &Work::int32_divisions || price.count == &Work::int64_divisions) &&
               !divisions_.insert(statement.operands[0].text + "/" + statement.operands[1].text).second) {
        price = {&Work::integer, 1, 25};  // a quotient and a remainder come together
    }
}

void Folding::fuse(const Statement& sum) {
    for (const Operand& operand : sum.operands) {
        const Value* value = operand.is_value ? &values_[operand.values[0]] : nullptr;
        if (value == nullptr || value->source == nullptr ||
            !is_among(value->source->name, {"mult_expr", "lshift_expr"})) {
            continue;
        }
        Price& product = prices_[value->source];
        const bool is_integer = product.count == &Work::integer;
        if (product.amount > 0 && (is_integer ? std::all_of(value->users.begin(), value->users.end(), is_sum)
                                              : value->users.size() == 1 && prices_[&sum].amount > 0)) {
            product.amount = product.steps = 0;
            return;
        }
    }
}

// A half is a struct, and g++ does not see that two copies of one are the same.
void Folding::follow_copy(const Statement& statement, int block) {
    if (statement.form != Form::assignment || statement.operands.size() != 1) {
        return;
    }
    const auto name_of = [](const Operand& operand) {
        return operand.local.empty() ? operand.text : operand.local;
    };
    const Operand& from = statement.operands[0];
    const bool is_part = from.text.find_first_of("[+") != std::string::npos;
    copied_from_[name_of(statement.result)] = listing_.has_pairs ? ""
                                              : from.through_pointer || (!from.local.empty() && is_part)
                                                  ? std::to_string(block) + from.text
                                                  : copied_from_[name_of(from)];
}

// The headers compute with halves by widening them, and narrowing the result.
void Folding::fold_halves(const Statement& call) {
    Price& price = prices_[&call];
    if (call.name == "widen") {
        const auto& users = values_[call.value()].users;
        const auto is_machinery = [](const Statement* user) { return origin_of(*user) == Origin::machinery; };
        const std::string& place = copied_from_[call.operands.back().text];
        if (std::all_of(users.begin(), users.end(), is_machinery) ||
            (!place.empty() && !widened_.insert(place).second)) {
            price = {};
        }
    } else if (call.name == "narrow" && call.operands.back().is_value) {
        const Statement* source = values_[call.operands.back().values[0]].source;
        while (source != nullptr && source->name == "nop_expr" && source->operands[0].is_value) {
            source = values_[source->operands[0].values[0]].source;
        }
        if (source != nullptr && origin_of(*source) == Origin::machinery &&
            is_among(source->name, {"plus_expr", "minus_expr", "mult_expr", "rdiv_expr", "negate_expr",
                                    "fused_to_odd", "lesser", "saturated"})) {
            price = {&Work::half, 1, 1, source->name == "fused_to_odd" ? 2.0F : 1.0F};
        }
        price.amount /= listing_.has_pairs ? 2 : 1;
    }
}

}  // namespace sim::sampling
