// UTF-8 spells a character in one to four bytes, and not every run of bytes is a character.
#pragma once

#include <cstdint>
#include <string_view>

namespace llm {

struct Character {
    enum class State : std::uint8_t { whole, unfinished, invalid };

    State state;
    std::size_t bytes;  // 1 or more; if it is not whole, as many as could be a character's start
};

Character first_character(std::string_view text);  // of a text that is not empty

void require_utf8(std::string_view text);  // throws Error, which says where it is not

}  // namespace llm
