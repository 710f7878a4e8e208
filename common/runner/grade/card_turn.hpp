// One check at a time on the card, among the workers of a grading.
#pragma once

#include "core/system.hpp"

namespace steps {

// Processes that share a card slow each other down, so a right answer could run into its time limit because
// of other students' checks. The constructor waits until no other process holds a turn on `file`.
class CardTurn {
public:
    explicit CardTurn(const fs::path& file);
    ~CardTurn();
    CardTurn(const CardTurn&) = delete;
    CardTurn& operator=(const CardTurn&) = delete;

private:
    int descriptor_;
};

}  // namespace steps
