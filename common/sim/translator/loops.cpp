#include <algorithm>
#include <charconv>

#include "translator/rewrites.hpp"

namespace sim::translator {
namespace {

Range condition_of(const Source& source, std::size_t keyword) {
    const Range header{keyword + 2, source[keyword + 1].partner};
    std::vector<std::size_t> semicolons;
    for (std::size_t i = header.first; i < header.last; i = source.skip(i)) {
        if (source[i] == ";") {
            semicolons.push_back(i);
        }
    }
    if (source[keyword] == "while") {
        return header;
    }
    return semicolons.size() == 2 ? Range{semicolons[0] + 1, semicolons[1]} : Range{};
}

// What each turn runs: from the condition to the end of the body's braces or first statement, or a do loop.
Range turn_of(const Source& source, std::size_t keyword, Range condition) {
    std::size_t end = source.skip(keyword + 1);
    if (source[end] == ";" && source[keyword] == "while" && source[keyword - 1] == "}") {
        return {source[keyword - 1].partner, end};
    }
    while (end < source.size() && !source[end].is_any({";", "{", "}"})) {
        end = source.skip(end);
    }
    return {condition.first, source.skip(end)};
}

bool names_variable(const Source& source, std::size_t index) {
    return source[index].is_word() && !source[index - 1].is_any({".", "->", "::"}) &&
           !source[index + 1].is_any({"(", "[", ".", "->", "::"});
}

// None if the range leaves the variable alone; 1 for ++, -1 for --, and 0 for any other change.
std::optional<int> step_of(const Source& source, Range range, const Token& name) {
    for (std::size_t i = range.first; i < range.last; ++i) {
        if (source[i] != name.text || !names_variable(source, i)) {
            continue;
        }
        const Token& next = source[i + 1];
        if (next == "++" || source[i - 1] == "++") {
            return 1;
        }
        if (next == "--" || source[i - 1] == "--") {
            return -1;
        }
        if (next.is_any({"=", "+=", "-=", "*=", "/="})) {
            return 0;
        }
    }
    return std::nullopt;
}

// Which way a variable must go to end its comparison, if that has a < or a >.
std::optional<int> way_out(const Source& source, Range condition, std::size_t variable) {
    std::optional<int> way;
    for (std::size_t i = condition.first; i < condition.last; ++i) {
        if (source[i] == "&&" && i > variable) {
            break;
        }
        if (source[i] == "&&") {
            way.reset();
        } else if (source[i].is_any({"<", "<=", ">", ">="})) {
            way = source[i].is_any({"<", "<="}) == (i > variable) ? 1 : -1;
        }
    }
    return way;
}

// The call for each turn, with the first variable of the condition that the loop changes.
std::string turn_call(const Source& source, std::size_t keyword) {
    const Range condition = condition_of(source, keyword);
    const Range turn = turn_of(source, keyword, condition);
    const bool before_condition = source[keyword] == "while" && source[source.skip(keyword + 1)] == ";";
    const bool has_one_way_out = source.spell(condition).find("||") == std::string::npos;
    for (std::size_t i = condition.first; has_one_way_out && i < condition.last; ++i) {
        const bool usable = names_variable(source, i) && !(before_condition && source[i + 1] == "=");
        const std::optional<int> step = usable ? step_of(source, turn, source[i]) : std::nullopt;
        if (const int way = step ? way_out(source, condition, i).value_or(*step) : 0; way != 0) {
            return "::sim::detail::next_turn<" + std::to_string(way) + ">(" + std::string(source[i].text) +
                   ")";
        }
    }
    return "::sim::detail::next_turn()";
}

void mark_loop(const Source& source, std::size_t keyword, Edits& edits) {
    const std::string turn = turn_call(source, keyword);
    const std::size_t body = source.skip(keyword + 1);
    if (source[body] == "{") {
        edits.insert_after(body, " " + turn + ";");
    } else if (source[keyword] == "while" && source[body] == ";") {  // perhaps the end of a do loop
        edits.insert_after(keyword + 1, turn + ", ");
    } else if (source[body] == ";") {
        edits.insert_before(body, " " + turn);
    } else {
        // One statement, whose end we need not find. With its own else, this `if` cannot steal another's.
        edits.insert_after(body - 1, " if (!" + turn + ") {} else ");
    }
}

bool starts_for_loop(const Source& source, std::size_t index) {
    return source[index] == "for" && source[index + 1] == "(";
}

Range body_of_loop(const Source& source, std::size_t keyword) {
    return {source.skip(keyword + 1), turn_of(source, keyword, {}).last};
}

// How deep the loops within a range are nested.
int levels_of_loops(const Source& source, Range range) {
    int levels = 0;
    for (std::size_t i = range.first; i < range.last; ++i) {
        if (starts_for_loop(source, i)) {
            const Range body = body_of_loop(source, i);
            levels = std::max(levels, 1 + levels_of_loops(source, body));
            i = std::max(i, body.last - 1);
        }
    }
    return levels;
}

// A comparison, or a range.
bool has_bound(const Source& source, std::size_t keyword) {
    return !source.mentions({keyword + 2, source[keyword + 1].partner}, ";") ||
           source.spell(condition_of(source, keyword)).find_first_of("<>!") != std::string::npos;
}

// The most turns that are written out. Unasked, that is fewer for an outer loop, which bounds the whole nest.
int turns_to_unroll(const Source& source, std::size_t keyword) {
    constexpr std::string_view pragma = "#pragma unroll";
    const char* after_last = source[keyword - 1].text.end();
    const std::string_view gap(after_last, source[keyword].text.begin() - after_last);
    if (const std::size_t at = gap.find(pragma); at != std::string_view::npos) {
        const std::size_t number = std::min(gap.find_first_not_of(" (", at + pragma.size()), gap.size());
        int turns = 256;
        std::from_chars(gap.begin() + number, gap.end(), turns);
        return std::clamp(turns, 1, 1024);
    }
    const int levels = levels_of_loops(source, body_of_loop(source, keyword));
    return levels == 0 ? 32 : levels == 1 ? 16 : 4;
}

}  // namespace

void unroll_loops(const Source& source, const Outline& outline, Edits& edits) {
    for (const Function& function : outline.functions) {
        for (const Range code : device_code(source, function)) {
            for (std::size_t i = code.first; i < code.last; ++i) {
                if (!starts_for_loop(source, i) || function.constant_expression || !has_bound(source, i)) {
                    continue;
                }
                const int turns = turns_to_unroll(source, i);
                edits.insert_before(i, "\n#pragma GCC unroll " + std::to_string(turns > 1 ? turns + 1 : 1) +
                                           "\n# " + std::to_string(source[i].line) + " " +
                                           source.files()[source[i].file].name + "\n");
            }
        }
    }
}

void rewrite_loops(const Source& source, const Outline& outline, Edits& edits, Mode mode) {
    for (const Function& function : outline.functions) {
        if (!function.body || (mode == Mode::checked && !source.is_own(function.name))) {
            continue;
        }
        bool on_device = function.device || function.global;
        for (std::size_t i = *function.body; i < source[*function.body].partner; ++i) {
            on_device = on_device || source[i] == "__device__";  // a lambda
            if (on_device && source[i].is_any({"for", "while"}) && source[i + 1] == "(") {
                mark_loop(source, i, edits);
            } else if (on_device && source[i] == "goto" && mode == Mode::fast) {
                edits.insert_before(i, " if (!::sim::detail::next_turn()) {} else ");
            }
        }
    }
}

}  // namespace sim::translator
