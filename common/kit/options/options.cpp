#include <kit/options.hpp>

#include <charconv>
#include <iostream>
#include <limits>
#include <sstream>
#include <system_error>

#include <CLI/CLI.hpp>

namespace kit {
namespace {

// Stricter than CLI11's own conversion, which reads 010 as 8 and an empty word as 0.
template <typename Number>
std::optional<Number> to_number(const std::string& text) {
    Number number{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

[[noreturn]] void refuse(const std::string& flag, const std::string& wanted, const std::string& text) {
    throw CLI::ValidationError(flag + " must be " + wanted + ", not '" + text + "'");
}

void assign(const std::string& flag, const std::string& text, int& value) {
    const std::optional<int> number = to_number<int>(text);
    const int least = value == 0 ? 0 : 1;
    if (!number || *number < least) {
        const int most = std::numeric_limits<int>::max();
        refuse(flag, "a whole number from " + std::to_string(least) + " to " + std::to_string(most), text);
    }
    value = *number;
}

void assign(const std::string& flag, const std::string& text, double& value) {
    const bool may_be_zero = value == 0;
    const std::optional<double> number = to_number<double>(text);
    if (number && *number >= 1e-9 && *number <= 1e9) {  // a NaN fails both comparisons
        value = *number;
    } else if (!may_be_zero || number != 0.0) {
        refuse(flag, std::string(may_be_zero ? "0 or " : "") + "a positive number from 1e-9 to 1e9", text);
    }
}

template <typename Number>
void add(CLI::App& app, const Option& option, Number& value) {
    const auto take = [&option, &value](const std::string& text) { assign(option.flag, text, value); };
    std::ostringstream usual;
    usual << value;
    app.add_option_function<std::string>(option.flag, take, option.help)
        ->type_name("NUMBER")
        ->default_str(usual.str());
}

void add(CLI::App& app, const Option& option, std::optional<std::string>& value) {
    const auto take = [&value](const CLI::results_t& words) {
        value = words.front();
        return true;
    };
    app.add_option(option.flag, take, option.help)->type_name("TEXT");
}

void add(CLI::App& app, const Option& option, bool& value) {
    app.add_flag_callback(option.flag, [&value] { value = true; }, option.help)->disable_flag_override();
}

}  // namespace

std::optional<int> parse_options(int argc, const char* const* argv, const std::string& description,
                                 const std::vector<Option>& options) {
    CLI::App app(description);
    for (const Option& option : options) {
        std::visit([&](auto* value) { add(app, option, *value); }, option.value);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& help) {
        return app.exit(help);
    } catch (const CLI::ParseError& error) {
        std::cerr << "error: " << error.what() << "\nRun with --help to see the options.\n";
        return 2;
    }
    return std::nullopt;
}

}  // namespace kit
