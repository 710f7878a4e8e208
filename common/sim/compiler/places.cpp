#include "compiler/places.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <vector>

#include "translator/lexer.hpp"

namespace sim::compiler {
namespace {

constexpr std::size_t absent = std::string_view::npos;

using Dumps = std::map<std::string_view, std::string_view>;  // by symbol

bool begins_with(std::string_view text, std::string_view start) {
    return text.substr(0, start.size()) == start;
}

std::string_view leading_word(std::string_view text) {
    return text.substr(
        0, std::find_if_not(text.begin(), text.end(), translator::is_word_character) - text.begin());
}

Dumps dumps_by_symbol(std::string_view dump) {
    constexpr std::string_view heading = "\n;; Function ";
    Dumps dumps;
    for (std::size_t at = dump.find(heading); at != absent;) {
        const std::size_t start = at;
        at = dump.find(heading, start + 1);
        const std::string_view text = dump.substr(start, at - start);
        const std::size_t end = text.find(", funcdef_no=");
        const std::size_t first = text.find_last_of("(*", end) + 1;
        dumps[text.substr(first, end - first)] = text;
    }
    return dumps;
}

// The kernels, whose bodies alone are flattened, and whatever they still name.
Dumps dumps_of_device_code(Dumps others) {
    Dumps found;
    const auto is_wanted = [&](std::string_view symbol, std::string_view text) {
        const std::string_view head = text.substr(0, text.find("\n{\n"));
        const std::string mention = std::string(symbol) + "D.";
        return head.find("flatten", head.find("\n__attribute__((")) != absent ||
               std::any_of(found.begin(), found.end(),
                           [&](const auto& caller) { return caller.second.find(mention) != absent; });
    };
    for (std::size_t known = absent; known != found.size();) {
        known = found.size();
        for (auto other = others.begin(); other != others.end();) {
            const auto next = std::next(other);
            if (is_wanted(other->first, other->second)) {
                found.insert(others.extract(other));
            }
            other = next;
        }
    }
    return found;
}

// The hook or the entry point that an instruction calls, if any.
std::string_view called_by(std::string_view row) {
    const std::size_t operand = row.find('\t', 1);
    if (operand == absent || row[0] != '\t' || row[1] == '.' || row.find("*call") == absent) {
        return {};
    }
    const std::string_view symbol = leading_word(row.substr(operand + 1));
    return is_watching_hook(symbol) || begins_with(symbol, "_ZN3sim6detail") ? symbol : "";
}

// -dp ends a row in "NUMBER\t[c=". The numbers rise in the order of the dump, however the code is laid out.
long number_of_instruction(std::string_view row) {
    return std::strtol(&row[row.rfind(' ', row.rfind("\t[c="))], nullptr, 10);
}

std::string as_string_directive(std::string_view text) {
    std::string directive = "\t.string \"";
    for (const char letter : text) {
        directive += letter == '\n' || letter == '"' || letter == '\\' ? "\\" : "";
        directive += letter == '\n' ? 'n' : letter;
    }
    return directive + "\"\n";
}

// `calls` has the labels after the calls of each symbol, by the number of the instruction.
std::string table_of_places(const std::map<std::string_view, std::map<long, std::string>>& calls,
                            std::string_view dump, const std::string& dump_label) {
    // The ? keeps the rows with their function, of which the linker may drop this copy.
    std::string table = "\t.pushsection cudasim_places,\"aw?\",%progbits\n\t.balign 8\n";
    for (const auto& [symbol, labels] : calls) {
        const std::string mention = std::string(symbol) + "D.";
        std::size_t at = 0;
        for (const auto& [number, label] : labels) {
            at = dump.find(mention, at + 1);
            if (at == absent) {
                break;
            }
            table.append("\t.dc.a " + label).append(", " + dump_label).append(", " + dump_label);
            table += "+" + std::to_string(dump.rfind('\n', at) + 1) + "\n";
        }
    }
    return table + "\t.popsection\n\t.pushsection .rodata\n" + dump_label + ":\n" +
           as_string_directive(dump) + "\t.popsection\n";
}

}  // namespace

bool is_watching_hook(std::string_view symbol) {
    return symbol == "__sanitizer_cov_trace_pc" ||
           (begins_with(symbol, "__tsan_") && !begins_with(symbol, "__tsan_atomic"));
}

std::string with_places(std::string_view assembly, std::string_view dump) {
    const Dumps dumps = dumps_of_device_code(dumps_by_symbol(dump));
    auto function = dumps.end();
    std::map<std::string_view, std::map<long, std::string>> calls;
    std::string result;
    long labels = 0;
    const auto new_label = [&] { return ".Lsim_" + std::to_string(labels++); };
    while (!assembly.empty()) {
        const std::string_view row = assembly.substr(0, assembly.find('\n'));
        assembly.remove_prefix(std::min(row.size() + 1, assembly.size()));
        const std::string_view symbol = called_by(row);
        if (function == dumps.end() && is_watching_hook(symbol)) {
            continue;
        }
        result.append(row) += '\n';
        if (function == dumps.end()) {
            function =
                !row.empty() && row.back() == ':' ? dumps.find(row.substr(0, row.size() - 1)) : function;
        } else if (!symbol.empty()) {
            result += (calls[symbol][number_of_instruction(row)] = new_label()) + ":\n";
        } else if (begins_with(row, "\t.size\t")) {
            result += table_of_places(calls, function->second, new_label());
            calls.clear();
            function = dumps.end();
        }
    }
    return result;
}

}  // namespace sim::compiler
