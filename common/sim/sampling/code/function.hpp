// A function of device code, as the operations that a card would carry out for it.
#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "sampling/code/prices.hpp"

namespace sim::sampling {

struct Function;

// How long a request takes to be answered.
enum class Reach : std::uint8_t { none, near, far };

struct Op {
    enum class Kind : std::uint8_t {
        head,    // where a basic block calls the scheduler
        end,     // of a basic block
        plain,   // arithmetic, or a move between registers
        access,  // through a pointer
        atomic,
        exchange,
        barrier,
        copy,
        commit,
        wait,
    };

    Kind kind = Kind::plain;
    bool meets = false;  // the warp's step ends here
    bool is_branch = false;
    bool is_vector_member = false;  // of a float4 or the like, whose loads the GPU's compiler merges
    bool is_fixed = false;          // its address is known when compiling,
    bool is_uniform = false;        // or to be the same for all lanes
    bool adds_one = false;          // of an atomic
    bool adds_floats = false;
    bool is_answered = false;  // the program looks at what it returns
    int local_elements = 1;    // among which each lane may choose its own
    std::uint8_t local_loads = 0;
    std::uint8_t local_stores = 0;
    int line = 0;  // see line_of()
    Price price;
    std::vector<int> inputs;  // slots: one for each value, and for each variable that is kept in registers
    std::vector<int> outputs;
    const Function* function = nullptr;

    // Of a head: a warp's lanes go on in this order. A loop's first has how many of its turns are one. If
    // lanes may come back to it by several ways, they first wait for each other at `loop_end`.
    std::uintptr_t position = 0;
    std::uintptr_t loop_end = 0;
    int turns_at_once = 0;
    int groups_left = 0;  // of a wait

    // Of the latest request.
    mutable Reach load_reach = Reach::none;
    mutable Reach store_reach = Reach::none;
    mutable bool is_shared = false;
};

struct Function {
    // `lines` has the line of the program's own to which some of the dump's rows belong.
    Function(std::string_view dump, const std::unordered_map<const char*, SourceLine>& lines);

    std::vector<Op> ops;
    std::unordered_map<const char*, std::size_t>
        by_row;  // a hook's row leads to the access that it announces
    int slots = 0;
    std::size_t local_bytes = 0;  // of the arrays that it indexes at run time
    bool has_restrict = false;
    bool reads_active_mask = false;
};

// The source lines of all operations are numbered from 0.
const SourceLine& line_of(int number);

// The operation that a lane stands at, by a return address or by the position of a head. Null if there is
// none. The first call for a function reads it from the table that the compiler has left: see places.hpp.
const Op* op_at(std::uintptr_t pc);

}  // namespace sim::sampling
