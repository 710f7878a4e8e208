// From a return address in device code to its operation.
#include <list>

#include "engine/scheduler/scheduler.hpp"
#include "sampling/code/function.hpp"

namespace sim::sampling {

// A row of the table that compiler/places.cpp writes.
struct TableRow {
    std::uintptr_t pc;
    const char* dump;
    const char* statement;
};

extern const TableRow first_row[] asm("__start_cudasim_places") __attribute__((weak));
extern const TableRow after_last_row[] asm("__stop_cudasim_places") __attribute__((weak));

namespace {

constexpr std::uintptr_t pc_limit = std::uintptr_t{1} << detail::pc_bits;

// A lane that has stopped within a basic block has its pc as its position, and so goes before any at a head.
constexpr std::uintptr_t first_position = pc_limit - (std::uintptr_t{1} << 28);

struct Code {
    Code() {
        for (const TableRow* row = first_row; row != after_last_row; ++row) {
            unread[row->pc % pc_limit] = row->dump;
        }
    }

    void read(const char* dump) {
        std::vector<const TableRow*> rows;
        std::vector<detail::Trace> traces;
        for (const TableRow* row = first_row; row != after_last_row; ++row) {
            if (row->dump == dump) {
                rows.push_back(row);
                traces.emplace_back(row->pc);
                unread.erase(row->pc % pc_limit);
            }
        }
        detail::Trace::prepare(traces);
        std::unordered_map<const char*, SourceLine> lines;
        for (const TableRow* row : rows) {
            lines[row->statement] = detail::Trace(row->pc).line();
        }
        Function& function = functions.emplace_back(dump, lines);
        for (Op& op : function.ops) {
            op.position = next_position + (&op - function.ops.data());
            op.loop_end += op.loop_end != 0 ? next_position : 0;
            if (op.kind == Op::Kind::head) {
                ops[op.position] = &op;
            }
        }
        next_position += function.ops.size();
        for (const TableRow* row : rows) {
            if (const auto found = function.by_row.find(row->statement); found != function.by_row.end()) {
                ops[row->pc % pc_limit] = &function.ops[found->second];
            }
        }
    }

    std::unordered_map<std::uintptr_t, const char*> unread;
    std::unordered_map<std::uintptr_t, const Op*> ops;
    std::list<Function> functions;
    std::uintptr_t next_position = first_position;
};

}  // namespace

const Op* op_at(std::uintptr_t pc) {
    Code& code = detail::lasting<Code>();
    if (const auto found = code.unread.find(pc % pc_limit); found != code.unread.end()) {
        code.read(found->second);
    }
    const auto found = code.ops.find(pc % pc_limit);
    return found != code.ops.end() ? found->second : nullptr;
}

}  // namespace sim::sampling
