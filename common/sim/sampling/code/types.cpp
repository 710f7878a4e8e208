#include "sampling/code/types.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace sim::sampling {
namespace {

Type type_named(std::string_view name) {
    const auto has = [&](std::initializer_list<std::string_view> parts) {
        return std::any_of(parts.begin(), parts.end(),
                           [&](std::string_view part) { return name.find(part) != std::string_view::npos; });
    };
    if (has({"*", "&"})) {
        return has({"float2D", "float4D", "double2D", "int2D", "int4D", "char4D", "half2D", "bfloat162D"})
                   ? Type::vector_pointer
                   : Type::int64;
    }
    if (has({" floatD."}) || name.rfind("floatD.", 0) == 0) {
        return Type::fp32;
    }
    if (has({"doubleD."})) {
        return Type::fp64;
    }
    if (has({"long", "size", "64_t", "ptr"})) {
        return Type::int64;
    }
    return has({"int", "char", "short", "bool", "unsigned"}) ? Type::int32 : Type::unknown;
}

template <typename Visit>
void each_value_operand(const Statement& statement, Visit visit) {
    if (statement.result.is_value) {
        visit(statement.result);
    }
    for (const Operand& operand : statement.operands) {
        if (operand.is_value) {
            visit(operand);
        }
    }
}

// The values of a sum, a product or a copy are all of one type.
void spread_types(const std::vector<const Statement*>& statements, std::vector<Type>& types) {
    for (bool learned = true; std::exchange(learned, false);) {
        for (const Statement* statement : statements) {
            if (!is_among(statement->name, {"phi", "ssa_name", "plus_expr", "minus_expr", "mult_expr",
                                            "rdiv_expr", "negate_expr", "abs_expr", "trunc_div_expr"})) {
                continue;
            }
            Type known = Type::unknown;
            each_value_operand(
                *statement, [&](const Operand& value) { known = std::max(known, types[value.values[0]]); });
            each_value_operand(*statement, [&](const Operand& value) {
                Type& type = types[value.values[0]];
                learned = learned || (type == Type::unknown && known != Type::unknown);
                type = type == Type::unknown ? known : type;
            });
        }
    }
}

}  // namespace

std::vector<Type> types_of_values(const std::vector<std::string_view>& declarations,
                                  const std::vector<BasicBlock>& blocks) {
    std::map<std::string, Type> declared;
    for (const std::string_view declaration : declarations) {
        const std::size_t name = declaration.rfind(' ') + 1;
        Type& type = declared[std::string(declaration.substr(name, declaration.find("D.", name) - name))];
        type = type == Type::unknown ? type_named(declaration.substr(0, name)) : type;
    }
    std::vector<const Statement*> statements;
    int most = 0;
    for (const BasicBlock& block : blocks) {
        for (const Statement& statement : block.statements) {
            statements.push_back(&statement);
            for (const int value : statement.result.values) {
                most = std::max(most, value);
            }
            for (const Operand& operand : statement.operands) {
                for (const int value : operand.values) {
                    most = std::max(most, value);
                }
            }
        }
    }
    // Several variables may have one name, so that comes last.
    std::vector<Type> types(most + 1);
    for (const bool by_variable : {false, true}) {
        for (const Statement* statement : statements) {
            each_value_operand(*statement, [&](const Operand& value) {
                Type& type = types[value.values[0]];
                if (type == Type::unknown) {
                    type = declared[by_variable ? value.text.substr(0, value.text.rfind('_')) : value.text];
                }
            });
        }
        spread_types(statements, types);
    }
    return types;
}

}  // namespace sim::sampling
