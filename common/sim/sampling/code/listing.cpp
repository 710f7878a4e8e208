#include "sampling/code/listing.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "sampling/code/types.hpp"

namespace sim::sampling {
namespace {

constexpr std::size_t absent = std::string_view::npos;
constexpr std::string_view digits = "0123456789";

using Locals = std::map<std::string, std::size_t>;

bool is_in_name(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '$';
}

// What stands between the bracket at the start of a text and its partner.
std::string_view within_brackets(std::string_view text) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        depth += text[at] == '[' ? 1 : text[at] == ']' ? -1 : 0;
        if (depth <= 0) {
            return text.substr(1, std::max<std::size_t>(at, 1) - 1);
        }
    }
    return {};
}

// Takes each "[FILE:LINE:COLUMN] " out of a row. The first is the statement's, if the row begins with it.
std::string without_locations(std::string_view row, Statement& statement) {
    std::string rest;
    for (std::size_t at = row.find_first_not_of(' '); at < row.size(); ++at) {
        const std::string_view inside = row[at] == '[' ? within_brackets(row.substr(at)) : "";
        const std::size_t line = inside.rfind(':', inside.rfind(':') - 1);
        if (line == absent || inside.find_first_of(digits, line) != line + 1 ||
            inside.find(']', line) != absent) {
            rest += row[at];
            continue;
        }
        if (rest.empty()) {
            statement.file = inside.substr(0, line);
            statement.line = number_at(inside, line + 1);
        }
        at += inside.size() + 2;
    }
    return rest;
}

std::vector<std::string_view> split_operands(std::string_view list) {
    std::vector<std::string_view> parts;
    std::size_t first = 0;
    int depth = 0;
    for (std::size_t at = 0; at < list.size(); ++at) {
        depth += std::string_view("([{").find(list[at]) != absent ? 1 : 0;
        depth -= std::string_view(")]}").find(list[at]) != absent ? 1 : 0;
        if (depth == 0 && list.substr(at, 2) == ", ") {
            parts.push_back(list.substr(first, at - first));
            first = at + 2;
        }
    }
    parts.push_back(list.substr(first));
    return parts;
}

// Each name's D.NUMBER.
std::vector<std::string> ids_in(std::string_view text) {
    std::vector<std::string> ids;
    for (std::size_t at = 0; (at = text.find("D.", at)) != absent; at += 2) {
        ids.emplace_back(text.substr(at, text.find_first_not_of(digits, at + 2) - at));
    }
    return ids;
}

Operand read_operand(std::string_view text, const Locals& locals) {
    Operand operand;
    operand.text = text.substr(0, text.rfind("(D)") == text.size() - 3 ? text.size() - 3 : absent);
    text = operand.text;
    if (text.empty() || text == "NULL" || text == "Inf" || text == "Nan" || text.find('"') != absent ||
        text.find_first_of("0123456789-") == 0 || text == "{}") {
        operand.is_constant = true;
        return operand;
    }
    for (std::size_t at = 0; (at = text.find('_', at)) != absent; ++at) {
        const std::size_t end = std::min(text.find_first_not_of(digits, at + 1), text.size());
        if (end > at + 1 && (end == text.size() || (!is_in_name(text[end]) && text[end] != '.'))) {
            operand.values.push_back(number_at(text, at + 1));
        }
    }
    operand.is_value = operand.values.size() == 1 && text.find_first_of("&*[ >{") == absent;
    operand.is_address = text.front() == '&';
    for (const std::string& id : ids_in(text)) {
        operand.local = operand.local.empty() && locals.count(id) != 0 ? id : operand.local;
    }
    operand.through_pointer =
        operand.local.empty() && !operand.values.empty() &&
        (text.find('*') != absent || text.find("->") != absent || text.find("MEM") != absent);
    return operand;
}

std::string name_of_callee(std::string_view callee) {
    callee = callee.substr(0, callee.rfind("D."));
    for (const std::string_view prefix : {"*", "__builtin_"}) {
        callee.remove_prefix(callee.rfind(prefix, 0) == 0 ? prefix.size() : 0);
    }
    if (constexpr std::string_view scope = "_ZN3sim6detail"; callee.rfind(scope, 0) == 0) {
        callee.remove_prefix(scope.size());
        const std::size_t length = number_at(callee, 0);
        callee.remove_prefix(callee.find_first_not_of(digits));
        if (callee.rfind("RoundedI", 0) != 0) {
            return std::string(callee.substr(0, length));
        }
        callee.remove_prefix(std::string_view("RoundedIfE").size());
        return "rounded_" +
               std::string(callee.substr(callee.find_first_not_of(digits), number_at(callee, 0)));
    }
    return std::string(callee);
}

// False for a row that is no statement, or one that only ends a variable's life.
bool read_statement(std::string_view row, const Locals& locals, Statement& statement) {
    const std::size_t open = row.find(" <");
    const std::string_view form = row.substr(0, open);
    if (!is_among(form, {"# gimple_phi", "gimple_assign", "gimple_call", "gimple_cond", "gimple_switch"}) ||
        row.find("{CLOBBER") != absent) {
        return false;
    }
    std::vector<std::string_view> parts = split_operands(row.substr(open + 2, row.rfind('>') - open - 2));
    if (form == "# gimple_phi") {
        statement.form = Statement::Form::phi;
        for (std::size_t i = 1; i < parts.size(); ++i) {
            parts[i] = parts[i].substr(0, parts[i].rfind('('));
        }
        parts.insert(parts.begin(), "phi");
    } else if (form == "gimple_switch") {
        statement.form = Statement::Form::branch;
        parts = {"switch", "NULL", parts.front()};
    } else if (form == "gimple_cond") {
        statement.form = Statement::Form::branch;
        parts.insert(parts.begin() + 1, "NULL");
    } else if (form == "gimple_call") {
        statement.form = Statement::Form::call;
    }
    statement.name = name_of_callee(parts.at(0));
    statement.result = read_operand(parts.at(1), locals);
    for (std::size_t i = 2; i < parts.size(); ++i) {
        if (parts[i] != "NULL") {
            statement.operands.push_back(read_operand(parts[i], locals));
        }
    }
    return true;
}

// An element is taken to be a word, unless it is a double.
std::size_t bytes_of(std::string_view declaration) {
    std::size_t bytes = declaration.find("double") != absent ? 8 : 4;
    for (std::size_t at = declaration.rfind(' '); (at = declaration.find('[', at)) != absent;) {
        bytes *= number_at(declaration, ++at);
    }
    return bytes;
}

std::string_view take_row(std::string_view& text) {
    const std::string_view row = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(row.size() + 1, text.size()));
    return row;
}

// Blocks name each other as "<bb 3>", and in a switch as "<L7>" or by a label's own name.
class Edges {
public:
    void read(std::string_view row, int block) {
        constexpr std::string_view label = "gimple_label <";
        if (row.rfind("<bb ", 0) == 0) {
            places_[name_at(row)] = block;
        } else if (row.rfind(label, 0) == 0) {
            places_[name_at(row.substr(label.size()))] = block;
        } else if (row.rfind("goto <", 0) == 0) {
            jumps_.emplace_back(block, name_at(row.substr(row.find('<'))));
        } else if (row.rfind("gimple_switch", 0) == 0) {
            for (std::size_t at = 0; (at = row.find(": ", at)) != absent; at += 2) {
                jumps_.emplace_back(block, name_at(row.substr(at + 2)));
            }
        } else if (row.rfind("gimple_return", 0) == 0) {
            jumps_.emplace_back(block, "");
        }
    }

    // A block with no jump goes on into the next.
    void join(std::vector<BasicBlock>& blocks) const {
        const auto join = [&](int from, int to) {
            blocks[from].successors.push_back(to);
            blocks[to].predecessors.push_back(from);
        };
        std::vector<bool> jumps(blocks.size());
        for (const auto& [from, name] : jumps_) {
            jumps[from] = true;
            if (const auto to = places_.find(name); to != places_.end()) {
                join(from, to->second);
            }
        }
        for (int block = 0; block + 1 < static_cast<int>(blocks.size()); ++block) {
            const std::vector<Statement>& statements = blocks[block].statements;
            const bool ends = !statements.empty() &&
                              is_among(statements.back().name, {"trap", "unreachable", "__assert_fail"});
            if (!jumps[block] && !ends) {
                join(block, block + 1);
            }
        }
    }

private:
    static std::string name_at(std::string_view text) {
        return std::string(text.substr(0, text.find_first_of(text.front() == '<' ? ">" : " >")));
    }

    std::map<std::string, int> places_;
    std::vector<std::pair<int, std::string>> jumps_;
};

}  // namespace

int number_at(std::string_view text, std::size_t at) {
    int number = 0;
    std::from_chars(text.data() + at, text.data() + text.size(), number);
    return number;
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

bool touches_memory(const Statement& statement) {
    const auto is_memory = [](const Operand& operand) {
        return !operand.is_value && !operand.is_constant && !operand.is_address;
    };
    return is_memory(statement.result) ||
           std::any_of(statement.operands.begin(), statement.operands.end(), is_memory);
}

std::string name_of_member(const Operand& operand) {
    return operand.text.substr(operand.is_address ? 1 : 0);
}

// A single number at the start of a variable is spelled like all of it: as MEM[&variable].
bool is_whole_variable(const Operand& operand, const Statement& statement) {
    const auto is_given = [&](const Operand& given) { return &given == &operand; };
    if (statement.form == Statement::Form::call && operand.is_address &&
        std::any_of(statement.operands.begin(), statement.operands.end(), is_given)) {
        return true;
    }
    const bool moves_number = statement.result.is_value || statement.name == "ssa_name";
    return operand.text.find_first_of("[.+", operand.text.find(operand.local) + 2) == std::string::npos &&
           !(moves_number && operand.text.rfind("MEM", 0) == 0);
}

Listing::Listing(std::string_view dump)
    : has_restrict(dump.substr(0, dump.find("\n{\n")).find(" restrict ") != absent),
      has_pairs(dump.find("__half2") != absent || dump.find("bfloat162") != absent) {
    const std::size_t brace = dump.find("\n{\n");
    const std::size_t signature = dump.rfind('\n', brace - 1) + 1;
    std::string_view parameters = dump.substr(signature, brace - signature - 1);
    parameters.remove_prefix(parameters.rfind(" (") + 2);
    std::vector<std::string_view> declarations = split_operands(parameters);
    dump.remove_prefix(brace + 3);
    while (!dump.empty() && dump.rfind("  <bb ", 0) != 0) {
        const std::string_view row = take_row(dump);
        declarations.push_back(row.substr(0, std::min(row.find(" = "), row.find(';'))));
    }
    for (const std::string_view declaration : declarations) {
        const std::vector<std::string> ids = ids_in(declaration.substr(declaration.rfind(' ') + 1));
        if (!ids.empty() && declaration.rfind("  static ", 0) != 0) {
            locals[ids.back()] = declaration.front() == ' ' ? bytes_of(declaration) : 0;
        }
    }
    Edges edges;
    while (!dump.empty()) {
        Statement statement;
        statement.row = dump.data();
        const std::string row = without_locations(take_row(dump), statement);
        if (row.rfind("<bb ", 0) == 0) {
            blocks.emplace_back();
        }
        edges.read(row, static_cast<int>(blocks.size()) - 1);
        if (read_statement(row, locals, statement)) {
            blocks.back().statements.push_back(std::move(statement));
        }
    }
    edges.join(blocks);
    types = types_of_values(declarations, blocks);
}

}  // namespace sim::sampling
