#include <iostream>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include <check/catch.hpp>
#include <kit/options.hpp>

namespace {

struct Parsed {
    explicit Parsed(std::vector<const char*> words) {
        words.insert(words.begin(), "program");
        std::ostringstream errors;
        std::streambuf* const usual = std::cerr.rdbuf(errors.rdbuf());
        exit_code = kit::parse_options(static_cast<int>(words.size()), words.data(), "",
                                       {{"--count", &count, ""},
                                        {"--rate", &rate, ""},
                                        {"--wait", &wait, ""},
                                        {"--skip", &skip, ""},
                                        {"--name", &name, ""},
                                        {"--loud", &loud, ""}});
        std::cerr.rdbuf(usual);
        message = errors.str();
    }

    int count = 3;
    double rate = 2.5;
    double wait = 0;
    int skip = 0;
    std::optional<std::string> name;
    bool loud = false;
    std::optional<int> exit_code;
    std::string message;
};

void require_refused(const char* flag, const char* text) {
    const Parsed parsed({flag, text});
    INFO(flag << " " << text << ": " << parsed.message);
    REQUIRE(parsed.exit_code == 2);
    REQUIRE(parsed.message.find(flag) != std::string::npos);
}

}  // namespace

TEST_CASE("options replace only the defaults that they name") {
    const Parsed parsed({"--count", "010", "--wait=1e-3"});
    REQUIRE_FALSE(parsed.exit_code.has_value());
    REQUIRE(parsed.count == 10);
    REQUIRE(parsed.rate == 2.5);
    REQUIRE(parsed.wait == 1e-3);
}

TEST_CASE("a bad number is refused with the name of its flag") {
    for (const char* flag : {"--count", "--rate", "--wait"}) {
        for (const char* text :
             {"-1", "", "ten", "8x", "nan", "inf", "-inf", "1e999", "1e-320", "99999999999"}) {
            require_refused(flag, text);
        }
    }
    require_refused("--count", "1.5");
    require_refused("--unknown", "1");
    REQUIRE(Parsed({"--rate"}).exit_code == 2);
}

TEST_CASE("zero is allowed only where it is the default") {
    require_refused("--count", "0");
    require_refused("--rate", "0");
    REQUIRE_FALSE(Parsed({"--wait", "0"}).exit_code.has_value());
    REQUIRE_FALSE(Parsed({"--skip", "0"}).exit_code.has_value());
    require_refused("--skip", "-1");
}

TEST_CASE("a text arrives as it was typed, and an empty one differs from none") {
    for (const char* text :
         {"", " two  words ", "- a list", "--loud", "[a,b]", "{}", "%%", "'quoted'", "a\nb"}) {
        const Parsed parsed({"--name", text});
        CHECK(parsed.name.value_or("none") == text);
        CHECK_FALSE(parsed.loud);
    }
    const Parsed parsed({"--loud"});
    CHECK_FALSE(parsed.name.has_value());
    CHECK(parsed.loud);
}
