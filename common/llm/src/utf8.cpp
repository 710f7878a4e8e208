#include "utf8.hpp"

#include <llm/error.hpp>

namespace llm {

// The ranges are those of table 3-7 in the Unicode Standard.
Character first_character(std::string_view text) {
    const unsigned char lead = text[0];
    if (lead < 0x80) {
        return {Character::State::whole, 1};
    }
    if (lead < 0xC2 || lead > 0xF4) {
        return {Character::State::invalid, 1};
    }
    const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (std::size_t i = 1; i < length; ++i) {
        if (i == text.size()) {
            return {Character::State::unfinished, i};
        }
        const unsigned char byte = text[i];
        if (byte < least || byte > most) {
            return {Character::State::invalid, i};
        }
        least = 0x80;
        most = 0xBF;
    }
    return {Character::State::whole, length};
}

void require_utf8(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const Character character = first_character(text.substr(at));
        if (character.state != Character::State::whole) {
            throw Error("the text is not UTF-8: its byte " + std::to_string(at + 1) +
                        " begins no whole character");
        }
        at += character.bytes;
    }
}

}  // namespace llm
