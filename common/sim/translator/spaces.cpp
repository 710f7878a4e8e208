#include "translator/spaces.hpp"

#include <algorithm>

namespace sim::translator {
namespace {

constexpr std::string_view device_math =
    " abs acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp10 exp2 expm1 "
    "fabs "
    "fdim finite floor fma fmax fmin fmod frexp hypot ilogb isfinite isinf isnan j0 j1 jn labs ldexp lgamma "
    "llabs "
    "llrint llround log log10 log1p log2 logb lrint lround modf nan nearbyint nextafter pow remainder remquo "
    "rint "
    "round scalbln scalbn signbit sin sincos sinh sqrt tan tanh tgamma trunc y0 y1 yn ";

// Of the other functions CUDA has no overloads for integers, nor for a float beside a double.
constexpr std::string_view mixed_math = " copysign pow remquo ";

constexpr std::string_view device_library = " clock free malloc memcpy memset printf ";

bool is_among(std::string_view list, std::string_view word) {
    return list.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

bool begins_with(std::string_view text, std::string_view prefix) {
    return text.substr(0, prefix.size()) == prefix;
}

bool is_allocator(std::string_view name) {
    return begins_with(name, "operator new") || begins_with(name, "operator delete");
}

bool is_runtime_call(std::string_view name) {
    return begins_with(name, "cuda") || begins_with(name, "nvtx");
}

// What CUDA takes over from the standard library.
bool is_device_library(const Lowered& function) {
    const std::string_view full = function.full_name;
    const std::string name(function.name());
    if (begins_with(full, "std::" + name + "<")) {
        return is_among(" move forward ", name) ? function.text.find("__first") == std::string_view::npos
                                                : is_among(mixed_math, name);
    }
    return begins_with(full, "std::initializer_list<") || is_allocator(full) ||
           ((full == name || full == "std::" + name) &&
            (is_device_math(name) || is_among(device_library, name)));
}

// As Lowered::name() has it, or with `whole` an operator's symbol too.
std::string name_of(const Source& source, const Function& function, bool whole) {
    std::string name = source[function.name - 1] == "~" ? "~" : "";
    name += source[function.name].text;
    const bool has_symbol = whole && name == "operator";
    for (std::size_t i = function.name + 1; has_symbol && i < function.parameters; ++i) {
        name += source[i].text;
    }
    return name;
}

}  // namespace

bool is_device_math(std::string_view name) {
    return is_among(device_math, name) ||
           (!name.empty() && name.back() == 'f' && is_among(device_math, name.substr(0, name.size() - 1)));
}

Spaces::Spaces(const Source& source) : source_(source), outline_(outline(source)) {
    for (const SourceFile& file : source.files()) {
        if (const std::size_t at = file.name.rfind("sim/detail/engine.hpp"); at != std::string::npos) {
            simulators_folder_ = file.name.substr(0, at);
        }
    }
    for (const Function& function : outline_.functions) {
        by_file_.emplace(source[function.name].file, &function);
        by_name_.emplace(name_of(source, function, true), &function);
    }
    for (const Range declaration : outline_.host_variables) {
        const bool external = source[declaration.first] == "extern";  // such as std::cout
        if (source.is_own(declaration.first) ||
            (external && !is_simulators(source[declaration.first].file))) {
            add_variables(declaration);
        }
    }
    for (const Variable& variable : outline_.variables) {
        for (const Range part : split_list(source, variable.tokens)) {
            if (const auto name = parse_declarator(source, part, part.first != variable.tokens.first).name) {
                variables_[source[*name].text] = Needs::nothing;
            }
        }
    }
}

// Variables of different scopes may share a name. Then the mildest rule holds for them all.
void Spaces::add_variables(Range declaration) {
    bool is_const = false;
    bool is_constexpr = false;
    bool is_number = false;
    for (const Range part : split_list(source_, declaration)) {
        const auto name = parse_declarator(source_, part, part.first != declaration.first).name;
        if (!name) {
            return;
        }
        for (std::size_t i = part.first; i < *name; ++i) {
            is_const = source_[i] == "const" || (is_const && source_[i] != "*");
            is_constexpr = is_constexpr || source_[i] == "constexpr";
            is_number = source_[i].is_any({"bool", "int", "long", "unsigned", "size_t", "float", "double"}) ||
                        (is_number && source_[i] == "const");
        }
        Needs needs = is_number && !is_constexpr ? Needs::loading : Needs::indexing;
        needs = source_[*name + 1] == "[" || !(is_const || is_constexpr) ? Needs::any_use : needs;
        Needs& known = variables_.try_emplace(source_[*name].text, needs).first->second;
        known = std::min(known, needs);
    }
}

bool Spaces::is_host_variable(const Mention& mention) const {
    const auto found = variables_.find(mention.name);
    const Needs needs = found != variables_.end() && !mention.called ? found->second : Needs::nothing;
    return needs == Needs::any_use || (needs == Needs::loading && !mention.address_taken) ||
           (needs == Needs::indexing && mention.indexed);
}

bool Spaces::is_simulators(std::size_t file) const {
    return !simulators_folder_.empty() && begins_with(source_.files()[file].name, simulators_folder_);
}

bool Spaces::spans(Range range, Location location) const {
    return source_[range.first].line <= location.line && location.line <= source_[range.last - 1].line;
}

std::vector<const Function*> Spaces::functions_at(Location location, std::string_view name) const {
    std::vector<const Function*> functions;
    for (auto [entry, last] = by_file_.equal_range(location.file); entry != last; ++entry) {
        const Function& function = *entry->second;
        if (spans({function.head.first, source_.skip(function.head.last)}, location) &&
            (name.empty() || name == name_of(source_, function, false))) {
            functions.push_back(&function);
        }
    }
    return functions;
}

const Function* Spaces::function_at(Location location, std::string_view name) const {
    const std::vector<const Function*> functions = functions_at(location, name);
    return functions.size() == 1 ? functions.front() : nullptr;
}

std::vector<const Function*> Spaces::own_functions(std::string_view name) const {
    std::vector<const Function*> functions;
    for (auto [entry, last] = by_name_.equal_range(name); entry != last; ++entry) {
        if (source_.is_own(entry->second->name)) {
            functions.push_back(entry->second);
        }
    }
    return functions;
}

Space Spaces::declared_space(const Function& function) const {
    if (function.device || function.global) {
        return function.device_only() ? Space::device : Space::both;
    }
    if (!function.body) {  // yet it has code, so it is defaulted
        return Space::both;
    }
    // A definition need not repeat the qualifiers of its declaration.
    for (auto [entry, last] = by_name_.equal_range(name_of(source_, function, true)); entry != last;
         ++entry) {
        const Function& other = *entry->second;
        if (other.device && !other.body && !function.host &&
            source_.is_own(other.name) == source_.is_own(function.name)) {
            return Space::both;
        }
    }
    return function.constant_expression ? Space::host_constexpr : Space::host;
}

// A lambda in a host function is the host's, unless it is marked __device__ or stands in one that is.
Space Spaces::lambdas_space(Location location) const {
    const std::vector<const Function*> around = functions_at(location, "");
    const auto is_for_host = [&](const Function* function) {
        const std::vector<Range> marked = device_code(source_, *function);
        return declared_space(*function) == Space::host &&
               std::none_of(marked.begin(), marked.end(), [&](Range body) { return spans(body, location); });
    };
    return !around.empty() && std::all_of(around.begin(), around.end(), is_for_host) ? Space::host
                                                                                     : Space::both;
}

Space Spaces::of(const Lowered& function, Location location) const {
    if (is_simulators(location.file)) {
        return is_runtime_call(function.name()) ? Space::host : Space::given;
    }
    if (!is_own(location.file) && is_device_library(function)) {
        return Space::given;
    }
    if (function.is_lambda()) {
        return function.is_kernel() ? Space::device : lambdas_space(location);
    }
    // None matches an implicit member. Several match if overloads share a line.
    std::optional<Space> space;
    for (const Function* match : functions_at(location, function.name())) {
        const Space declared = match->global ? Space::given : declared_space(*match);
        space = space.value_or(declared) == declared ? declared : Space::both;
    }
    return space.value_or(Space::both);
}

Space Spaces::of(std::string_view name) const {
    if (is_device_math(name) || is_among(device_library, name) || is_allocator(name) ||
        begins_with(name, "__")) {
        return Space::given;
    }
    const auto [first, last] = by_name_.equal_range(name);
    const auto serves_device = [&](const auto& entry) {
        const Function& function = *entry.second;
        const bool is_simulated = is_simulators(source_[function.name].file) && !is_runtime_call(name);
        return !function.body && (function.device || function.global || is_simulated);
    };
    // g++ leaves a template that only unreachable code calls out of its dump, although it has a body.
    // The library may define one of the same name, such as std::apply.
    const bool has_own = !own_functions(name).empty();
    const auto is_no_rival = [&](const auto& entry) {
        const Function& function = *entry.second;
        return function.device || (has_own && function.body && !source_.is_own(function.name));
    };
    return std::all_of(first, last, is_no_rival) || std::any_of(first, last, serves_device) ? Space::given
                                                                                            : Space::host;
}

}  // namespace sim::translator
