#include "sampling/code/prices.hpp"

#include "sampling/code/types.hpp"

namespace sim::sampling {
namespace {

constexpr Price one_integer{&Work::integer, 1, 1};
constexpr Price one_conversion{&Work::conversions, 1, 3};
constexpr Price one_special{&Work::special, 1, 9, 1};

bool stands_in(const Statement& statement, std::initializer_list<std::string_view> files) {
    for (const std::string_view file : files) {
        if (statement.file.find(file) != std::string::npos) {
            return true;
        }
    }
    return false;
}

Price float_arithmetic(Type type, float flops) {
    return type == Type::fp64 ? Price{&Work::fp64, 1, 2, flops} : Price{&Work::fp32, 1, 1, flops};
}

Price float_division(Type type) {
    return type == Type::fp64 ? Price{&Work::fp64_divisions, 1, 30, 1}
                              : Price{&Work::fp32_divisions, 1, 15, 1};
}

// `name` is that of the function for doubles.
Price price_of_math(std::string_view name, Type type) {
    if (is_among(name, {"fma", "rounded_fused"})) {
        return float_arithmetic(type, 2);
    }
    if (is_among(name, {"fmin", "fmax", "copysign", "ldexp", "scalbn", "lesser", "rounded_sum",
                        "rounded_product"})) {
        return float_arithmetic(type, 1);
    }
    if (is_among(name, {"floor", "ceil", "trunc", "rint", "nearbyint", "round", "rounded_from", "to_tf32"})) {
        return one_conversion;
    }
    if (is_among(name, {"sqrt", "rounded_root"})) {
        return type == Type::fp64 ? float_division(type) : Price{&Work::fp32_roots, 1, 15, 1};
    }
    if (name == "rounded_quotient") {
        return float_division(type);
    }
    if (type == Type::fp64) {
        return name == "pow" ? Price{&Work::fp64_powers, 1, 150, 1} : Price{&Work::fp64_functions, 1, 60, 1};
    }
    if (is_among(name, {"exp", "exp2", "exp10"})) {
        return {&Work::fp32_exps, 1, 12, 1};
    }
    if (is_among(name, {"log", "log2", "log10", "log1p"})) {
        return {&Work::fp32_logs, 1, 22, 1};
    }
    if (is_among(name, {"sin", "cos", "tan", "cexpi"})) {  // the last is a sine and a cosine at once
        return {&Work::fp32_sines, name == "cexpi" ? 1.5F : 1, 25, 1};
    }
    return name == "pow" ? Price{&Work::fp32_powers, 1, 65, 1} : Price{&Work::fp32_functions, 1, 17, 1};
}

Price price_of_call(const Statement& call, Type type) {
    std::string_view name = call.name;
    if (is_among(name, {"warp_shuffle", "warp_ballot", "warp_gather"})) {
        return {&Work::shuffles, name == "warp_shuffle" && call.operands.at(3).text == "8" ? 2.0F : 1.0F};
    }
    if (is_among(name, {"block_barrier", "meet_in_tile"})) {
        return {&Work::barriers, 1};
    }
    if (name == "fence") {
        return {&Work::fences, call.operands.at(0).text == "0" ? 0.0F : 1.0F};
    }
    if (is_among(name, {"multiply_fragments", "multiply_matrices"})) {
        return {&Work::products, 1};
    }
    if (is_among(name, {"permuted_bytes", "widen", "widen_byte"})) {
        return one_integer;
    }
    if (is_among(name, {"narrow", "narrow_to_byte", "to_integer", "leading_zeros", "reversed", "popcount",
                        "popcountll", "clz", "ctz", "ffs", "ffsll", "lrintf", "lroundf"})) {
        return one_conversion;
    }
    if (name == "fast_quotient") {
        return one_special;
    }
    if (!is_float(type) || name.front() == '_' || is_among(name, {"saturated", "fused_to_odd"})) {
        return {};
    }
    name.remove_suffix(type == Type::fp32 && name.back() == 'f' ? 1 : 0);
    const Price price = price_of_math(name, type);
    if (origin_of(call) != Origin::machinery || price.count == &Work::conversions) {
        return price;
    }
    // The headers write a fast function, or one of a half, by way of the library's.
    const bool is_fast = type == Type::fp32 || is_among(name, {"sqrt", "exp2", "log2", "exp", "log"});
    return name == "lesser" ? Price() : is_fast ? one_special : price_of_math(name, Type::fp32);
}

Price price_of_assignment(const Statement& statement, Type type, Type from) {
    const std::string_view name = statement.name;
    if (is_among(name, {"float_expr", "fix_trunc_expr"})) {
        return one_conversion;
    }
    if (is_among(name, {"nop_expr", "convert_expr"})) {
        return is_float(type) && is_float(from) && type != from ? one_conversion : Price();
    }
    if (name == "rdiv_expr") {
        return float_division(type);
    }
    if (name.find("_div_expr") != std::string_view::npos ||
        name.find("_mod_expr") != std::string_view::npos) {
        if (statement.operands.at(1).is_constant) {
            return {&Work::integer, type == Type::int64 ? 8.0F : 3.0F, 3};
        }
        return {type == Type::int64 ? &Work::int64_divisions : &Work::int32_divisions, 1, 25};
    }
    if (name.find("_expr") == std::string_view::npos ||
        is_among(name, {"addr_expr", "view_convert_expr", "realpart_expr", "imagpart_expr", "paren_expr"})) {
        return {};
    }
    if (is_float(type) && name != "cond_expr") {
        return is_among(name, {"negate_expr", "abs_expr"}) ? Price() : float_arithmetic(type, 1);
    }
    return one_integer;
}

}  // namespace

Origin origin_of(const Statement& statement) {
    if (stands_in(statement, {"/sim/device/integers.hpp", "/sim/ptx/arithmetic.hpp"})) {
        return Origin::intrinsic;
    }
    return stands_in(statement, {"/sim/device/warp.hpp", "atomics.hpp", "/sim/device/math.hpp",
                                 "/sim/narrow/", "/sim/detail/", "/sim/groups/", "/sim/ptx/", "/cuda_fp16.h",
                                 "/cuda_bf16.h", "/cuda_fp8.h", "/mma.h"})
               ? Origin::machinery
               : Origin::program;
}

Price price_of(const Statement& statement, const std::vector<Type>& types) {
    const Type type = statement.result.is_value ? types[statement.value()] : Type::unknown;
    const bool has_value = !statement.operands.empty() && statement.operands[0].is_value;
    const Type from = has_value ? types[statement.operands[0].values[0]] : Type::unknown;
    if (statement.form == Statement::Form::call) {
        return price_of_call(statement, type == Type::unknown && statement.result.is_value ? from : type);
    }
    if (statement.form == Statement::Form::phi || origin_of(statement) == Origin::machinery) {
        return {};
    }
    return statement.form == Statement::Form::branch ? one_integer
                                                     : price_of_assignment(statement, type, from);
}

}  // namespace sim::sampling
