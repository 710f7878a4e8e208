// One function in g++'s dump of its optimised code, taken apart. The dump is the same on every processor:
//
//     <bb 3> [local count: 1000]:
//     # gimple_phi <sum_14, [dot.cu:9:2] sum_9(3), 0.0(2)>
//     [dot.cu:9:15] gimple_assign <mem_ref, _4, [dot.cu:9:15] *_3, NULL, NULL>
//     [dot.cu:9:11] gimple_assign <plus_expr, sum_9, _4, sum_14, NULL>
//
// A value has one statement that sets it, and a number: 9 for sum_9. Any other name ends in D.NUMBER.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace sim::sampling {

enum class Type : std::uint8_t { unknown, int32, int64, fp32, fp64, vector_pointer };

struct Operand {
    std::string text;
    std::vector<int> values;  // all that the text names
    std::string local;        // the variable of this function in which it lies, or whose address it is
    bool is_value = false;
    bool is_constant = false;
    bool is_address = false;       // begins with &
    bool through_pointer = false;  // memory, or an address, that a value leads to
};

struct Statement {
    enum class Form : std::uint8_t { phi, assignment, call, branch };

    const char* row = nullptr;
    Form form = Form::assignment;
    std::string name;  // of the operation or the callee; in namespace sim::detail, the bare name
    Operand result;
    std::vector<Operand> operands;
    std::string file;
    int line = 0;

    [[nodiscard]] int value() const { return result.is_value ? result.values.front() : -1; }
    [[nodiscard]] bool is_head() const { return name == "__sanitizer_cov_trace_pc"; }
    [[nodiscard]] bool is_hook() const { return is_head() || name.rfind("__tsan_", 0) == 0; }
};

struct BasicBlock {
    std::vector<Statement> statements;
    std::vector<int> successors;
    std::vector<int> predecessors;  // both by their places in the listing
};

struct Listing {
    explicit Listing(std::string_view dump);

    // The bytes of each variable, roughly, by its D.NUMBER. A parameter takes none.
    std::map<std::string, std::size_t> locals;
    std::vector<BasicBlock> blocks;
    std::vector<Type> types;  // by value
    bool has_restrict;        // among its parameters
    bool has_pairs;           // of halves or bfloat16s
};

// Whether it reads or writes memory or a variable, and not only values.
bool touches_memory(const Statement& statement);

// Whether an operand of a statement stands for all of its local variable, and else a name for its part.
bool is_whole_variable(const Operand& operand, const Statement& statement);
std::string name_of_member(const Operand& operand);

// 0 if no digits stand there.
int number_at(std::string_view text, std::size_t at);

bool is_among(std::string_view word, std::initializer_list<std::string_view> words);

}  // namespace sim::sampling
