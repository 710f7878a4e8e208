#include "sampling/code/function.hpp"

#include <algorithm>

#include "host/lasting.hpp"
#include "host/source.hpp"
#include "sampling/code/calls.hpp"
#include "sampling/code/folding.hpp"
#include "sampling/code/types.hpp"

namespace sim::sampling {
namespace {

struct Lines {
    std::map<std::pair<std::string, int>, int> numbers;
    std::vector<SourceLine> places;
};

int number_of_line(const SourceLine& where) {
    Lines& lines = detail::lasting<Lines>();
    const auto [entry, is_new] = lines.numbers.try_emplace({where.file, where.line}, lines.places.size());
    if (is_new) {
        lines.places.push_back(where);
    }
    return entry->second;
}

class Builder {
public:
    Builder(Function& function, std::string_view dump,
            const std::unordered_map<const char*, SourceLine>& lines)
        : function_(function), lines_(lines), listing_(dump), flow_(listing_), folding_(listing_, flow_) {
        function.has_restrict = listing_.has_restrict;
        find_arrays_in_memory();
        std::vector<std::size_t> first(listing_.blocks.size());
        std::vector<std::size_t> last(listing_.blocks.size());
        for (const int block : flow_.order) {
            first[block] = function.ops.size();
            add_block(block);
            last[block] = function.ops.size();
        }
        for (const Loop& loop : flow_.loops) {
            Op& head = function.ops[first[loop.header]];
            head.turns_at_once = folding_.turns_at_once(loop);
            for (const int block : loop.blocks) {
                head.loop_end = std::max(head.loop_end, has_several_ways_back(loop) ? last[block] - 1 : 0);
            }
        }
    }

private:
    // A card can index memory at run time, but not its registers.
    void find_arrays_in_memory() {
        const auto look_at = [&](const Operand& operand) {
            if (!operand.local.empty() && !operand.values.empty() && listing_.locals.at(operand.local) > 0 &&
                in_memory_.insert(operand.local).second) {
                function_.local_bytes += listing_.locals.at(operand.local);
            }
        };
        for (const BasicBlock& block : listing_.blocks) {
            for (const Statement& statement : block.statements) {
                if (origin_of(statement) == Origin::program && statement.name != "addr_expr") {
                    look_at(statement.result);
                    std::for_each(statement.operands.begin(), statement.operands.end(), look_at);
                }
            }
        }
    }

    // An empty block has no hook at which lanes could wait.
    [[nodiscard]] bool has_several_ways_back(const Loop& loop) const {
        std::size_t ways = 0;
        for (const int from : listing_.blocks[loop.header].predecessors) {
            const BasicBlock& block = listing_.blocks[from];
            ways += loop.blocks.count(from) * (block.statements.empty() ? block.predecessors.size() : 1);
        }
        return ways > 1;
    }

    int slot(const std::string& name) {
        const auto [entry, is_new] = slots_.try_emplace(name, function_.slots);
        function_.slots += is_new ? 1 : 0;
        return entry->second;
    }

    // A member's slot is named by its text. Two more tell when the whole, and when any part, was last set.
    void read(const Operand& operand, const Statement& statement, Op& op) {
        for (const int value : operand.values) {
            op.inputs.push_back(slot(std::to_string(value)));
        }
        if (!operand.local.empty()) {
            const bool is_whole = is_whole_variable(operand, statement);
            op.inputs.push_back(slot(is_whole ? operand.local + " part" : name_of_member(operand)));
            op.inputs.push_back(slot(operand.local + " whole"));
        }
    }

    void write(const Operand& operand, const Statement& statement, Op& op) {
        if (operand.is_value) {
            op.outputs.push_back(slot(std::to_string(operand.values[0])));
        } else if (!operand.local.empty()) {
            op.outputs.push_back(slot(name_of_member(operand)));
            op.outputs.push_back(slot(operand.local + " part"));
            if (is_whole_variable(operand, statement)) {
                op.outputs.push_back(slot(operand.local + " whole"));
            }
        }
    }

    // A fragment reaches its entry point as a struct that holds its address.
    [[nodiscard]] const Operand& pointee_of(const Operand& operand) const {
        const auto found = pointees_.find(operand.local);
        return found != pointees_.end() && !operand.is_address ? *found->second : operand;
    }

    void connect(const Statement& statement, Op& op) {
        const bool is_call = statement.form == Statement::Form::call;
        for (std::size_t i = 0; i < statement.operands.size(); ++i) {
            const Operand& operand = pointee_of(statement.operands[i]);
            if (is_call && i == filled_operand(statement)) {
                write(operand, statement, op);
                continue;
            }
            read(operand, statement, op);
            if (operand.is_address && !operand.local.empty() && !statement.result.local.empty()) {
                pointees_[statement.result.local] = &operand;
            }
            op.local_loads += !operand.is_address && in_memory_.count(operand.local) != 0 ? 1 : 0;
            op.kind = operand.through_pointer && !operand.is_address ? Op::Kind::access : op.kind;
            note_address(operand, op);
        }
        write(statement.result, statement, op);
        op.local_stores = in_memory_.count(statement.result.local);
        if (statement.result.through_pointer) {
            op.kind = Op::Kind::access;
            read(statement.result, statement, op);
        }
        note_address(statement.result, op);
    }

    void note_address(const Operand& operand, Op& op) const {
        if (operand.through_pointer) {
            op.is_vector_member =
                op.is_vector_member || listing_.types[operand.values[0]] == Type::vector_pointer;
            op.is_fixed = op.is_fixed || folding_.is_fixed(operand);
        } else if (in_memory_.count(operand.local) != 0 && folding_.is_per_lane(operand)) {
            op.local_elements = std::max(static_cast<int>(listing_.locals.at(operand.local) / 4), 1);
        }
    }

    // A card does not jump over a few instructions: it switches them off for some lanes.
    [[nodiscard]] bool is_predicate(int block) const {
        constexpr std::size_t few = 8;
        const std::vector<int>& ways = listing_.blocks[block].successors;
        return std::any_of(ways.begin(), ways.end(), [&](int way) {
            const BasicBlock& next = listing_.blocks[way];
            return next.statements.size() <= few && next.predecessors.size() == 1 &&
                   next.successors.size() == 1 &&
                   std::count(ways.begin(), ways.end(), next.successors[0]) == 1 &&
                   flow_.depth(way) == flow_.depth(block) &&
                   flow_.depth(next.successors[0]) == flow_.depth(block);
        });
    }

    void follow_line(const Statement& statement) {
        if (const auto found = lines_.find(statement.row); found != lines_.end()) {
            line_ = statement.is_head() || found->second.line == 0 ? line_ : number_of_line(found->second);
        } else if (statement.line > 0) {
            const auto [file, is_new] = own_paths_.try_emplace(statement.file);
            file->second = is_new ? detail::own_path(statement.file) : file->second;
            line_ = file->second.empty() ? line_ : number_of_line({file->second, statement.line});
        }
    }

    Op& add(Op::Kind kind) {
        Op& op = function_.ops.emplace_back();
        op.kind = kind;
        op.line = line_;
        op.function = &function_;
        return op;
    }

    void learn_of_atomic(const Statement& part, Op& atomic) const {
        if (part.name == "plus_expr") {
            atomic.adds_one = part.operands[1].text == "1";
            atomic.adds_floats = is_float(listing_.types[part.value()]);
        }
        atomic.is_answered |= part.result.is_value && folding_.is_used_by_program(part.value());
    }

    void add_statement(const Statement& statement, int block) {
        function_.by_row[statement.row] = function_.ops.size();
        Op& op = add(statement.form == Statement::Form::call ? kind_of_call(statement) : Op::Kind::plain);
        op.price = folding_.price(statement);
        op.meets = meets(statement);
        op.is_branch = statement.form == Statement::Form::branch && !is_predicate(block);
        op.groups_left = op.kind == Op::Kind::wait ? number_at(statement.operands.at(0).text, 0) : 0;
        connect(statement, op);
        if (op.kind == Op::Kind::access) {
            op.inputs.insert(op.inputs.end(), conditions_[block].begin(), conditions_[block].end());
        }
        if (statement.form == Statement::Form::branch) {
            for (const int next : listing_.blocks[block].successors) {
                const bool is_guarded = listing_.blocks[next].predecessors.size() == 1;
                conditions_[next] =
                    is_guarded && flow_.depth(next) == flow_.depth(block) ? op.inputs : conditions_[next];
            }
        }
        // Between the two ends of an atomic, the first value is the one that it returns.
        if (statement.name == "begin_atomic") {
            op.outputs.push_back(slot("atomic"));
            op.is_uniform = !folding_.is_per_lane(statement.operands.at(0));
            atomic_ = function_.ops.size() - 1;
        } else if (atomic_) {
            learn_of_atomic(statement, function_.ops[*atomic_]);
            op.kind = Op::Kind::plain;
            op.price = {};
            op.inputs = {slot("atomic")};
        }
        atomic_ = statement.name == "end_atomic" ? std::nullopt : atomic_;
        function_.reads_active_mask = function_.reads_active_mask || statement.name == "active_lanes";
    }

    // Its first hook comes after the phis, but they run with it.
    void add_block(int block) {
        const std::vector<Statement>& statements = listing_.blocks[block].statements;
        const auto first_head = std::find_if(statements.begin(), statements.end(),
                                             [](const Statement& statement) { return statement.is_head(); });
        if (first_head != statements.end()) {
            function_.by_row[first_head->row] = function_.ops.size();
            add(Op::Kind::head);
        }
        std::vector<const char*> hooks;
        for (const Statement& statement : statements) {
            follow_line(statement);
            if (statement.is_head() && &statement != &*first_head) {
                function_.by_row[statement.row] = function_.ops.size();
                add(Op::Kind::head);
            } else if (statement.is_hook() && !statement.is_head()) {
                hooks.push_back(statement.row);
            } else if (!statement.is_hook()) {
                for (; !hooks.empty() && touches_memory(statement); hooks.pop_back()) {
                    function_.by_row[hooks.back()] = function_.ops.size();
                }
                add_statement(statement, block);
            }
        }
        add(Op::Kind::end);
    }

    Function& function_;
    const std::unordered_map<const char*, SourceLine>& lines_;
    Listing listing_;
    Flow flow_;
    Folding folding_;
    std::set<std::string> in_memory_;
    std::map<std::string, int> slots_;
    std::map<std::string, const Operand*> pointees_;
    std::map<std::string, std::string> own_paths_;
    std::map<int, std::vector<int>> conditions_;  // the slots that decide whether a block runs
    int line_ = number_of_line({});
    std::optional<std::size_t> atomic_;  // the operation that has begun one
};

}  // namespace

Function::Function(std::string_view dump, const std::unordered_map<const char*, SourceLine>& lines) {
    const Builder builder(*this, dump, lines);
}

const SourceLine& line_of(int number) {
    return detail::lasting<Lines>().places[number];
}

}  // namespace sim::sampling
