// `--estimate [CARD]`, for the commands that have it.
#pragma once

#include <algorithm>

#include "workload/benchmark.hpp"

namespace steps {

// Puts the usual card after an --estimate that is last, or is followed by an option or by a word that
// `is_no_card`.
inline Strings with_usual_card(Strings words, bool (*is_no_card)(const std::string&)) {
    const auto option = std::find(words.begin(), words.end(), "--estimate");
    if (option != words.end() &&
        (option + 1 == words.end() || starts_with(option[1], "-") || is_no_card(option[1]))) {
        words.insert(option + 1, usual_card);
    }
    return words;
}

}  // namespace steps
