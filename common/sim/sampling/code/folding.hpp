// What a GPU's compiler still saves once g++ has inlined and unrolled: it fuses products with sums, puts
// constant offsets into its loads and stores, hoists what a loop does not change, and unrolls counted loops.
#pragma once

#include <map>

#include "sampling/code/flow.hpp"
#include "sampling/code/prices.hpp"

namespace sim::sampling {

class Folding {
public:
    Folding(const Listing& listing, const Flow& flow);

    [[nodiscard]] Price price(const Statement& statement) const { return prices_.at(&statement); }

    // How many turns of a loop are written out as one.
    [[nodiscard]] int turns_at_once(const Loop& loop) const { return turns_at_once_.at(&loop); }

    // Whether the lanes of a warp may differ in it, as far as a compiler can tell.
    [[nodiscard]] bool is_per_lane(const Operand& operand) const;

    // Whether it is a variable's element, at an index that is a constant.
    [[nodiscard]] bool is_fixed(const Operand& operand) const;

    [[nodiscard]] bool is_used_by_program(int value) const;

private:
    struct Value {
        const Statement* source = nullptr;
        int block = -1;
        std::vector<const Statement*> users;
        bool is_only_address = false;  // or a part of addresses
        bool is_loaded = false;        // or computed from what is
        bool is_per_lane = false;
        bool is_bookkeeping = false;  // the guard of a static variable
        int varies_at = 0;            // the depth of the loops that change it
        std::uint64_t terms = 0;      // the same for two values that differ by a constant
    };

    void find_users();
    [[nodiscard]] bool is_linear(const Statement& statement) const;
    [[nodiscard]] std::uint64_t terms_of(const Statement& statement) const;
    void follow(const Statement& statement, int block);
    void fold(const Statement& statement, int block);
    void fuse(const Statement& sum);
    void follow_copy(const Statement& statement, int block);
    void fold_halves(const Statement& call);
    [[nodiscard]] bool counts_evenly(const Operand& operand, const Loop& loop) const;
    [[nodiscard]] int choose_turns(const Loop& loop) const;
    void share_overhead(const Loop& loop, int turns);

    const Listing& listing_;
    const Flow& flow_;
    std::vector<Value> values_;
    std::set<std::uint64_t> addresses_;               // the terms of those that are in registers
    std::set<std::string> divisions_;                 // by their operands
    std::map<std::string, std::string> copied_from_;  // for a variable or a value, a place in memory
    std::set<std::string> widened_;                   // such places
    std::map<const Statement*, Price> prices_;
    std::map<const Loop*, int> turns_at_once_;
};

}  // namespace sim::sampling
