// Reading a card's file.
#include <check/catch.hpp>

#include "../../runner/support.hpp"
#include "estimate/card.hpp"

using namespace steps;
using namespace steps::estimate;
using namespace steps::testing;

namespace {

std::string shipped_text() {
    return read_file(fs::path(COURSE_ROOT) / cards_folder / "h100.card");
}

}  // namespace

TEST_CASE("each card of the course opens, and is one that calibrate wrote") {
    for (const fs::path& file : entries_of(fs::path(COURSE_ROOT) / cards_folder)) {
        INFO(file);
        CHECK(contains(in_lower_case(load_card(COURSE_ROOT, file.stem()).name), file.stem().string()));
        CHECK(starts_with(read_file(file), "# Written by ./steps calibrate."));
    }
}

TEST_CASE("a card gives the simulator its sizes") {
    const std::string setting = simulator_setting(load_card(COURSE_ROOT, "H100"));
    CHECK(starts_with(setting, "multiprocessors=132 "));
    CHECK(contains(setting, " l1_bytes=262144 "));
}

TEST_CASE("a file opens by its path, with Windows' line ends and with keys that we do not know") {
    const TemporaryFolder folder;
    write_file(folder.path() / "my.card", replaced(shipped_text() + "colour = green\n", "\n", "\r\n"));
    CHECK(load_card(COURSE_ROOT, folder.path() / "my.card").sms == 132);
}

TEST_CASE("an unknown card is wrong usage, and the known ones are named") {
    for (const std::string name : {"h1000", "", "/", "/dev/zero"}) {
        const Error error = error_of([&] { load_card(COURSE_ROOT, name); });
        CHECK(error.exit_code() == exit_usage);
        CHECK(contains(error.what(), "there is no card '" + name + "'. Name one of the course's (h100"));
    }
}

TEST_CASE("a damaged file is refused by name, with its fault") {
    const std::string good = shipped_text();
    const auto with_sms = [&](const std::string& value) {
        return replaced(good, "sms = 132", "sms = " + value);
    };
    const std::vector<std::pair<std::string, std::string>> faults{
        {"", "it has no format"},
        {"{\n}", "line 1 is not of the form"},
        {good.substr(0, good.find("\nknee")), "it has no "},
        {replaced(good, "format = 1", "format = 2"), "it is in format 2"},
        {good + "sms = 1\n", "repeats a key"},
        {with_sms(""), "it has no sms"},
        {with_sms("0"), "its sms cannot be '0'"},
        {with_sms("-4"), "its sms cannot be '-4'"},
        {with_sms("nan"), "its sms cannot be 'nan'"},
        {with_sms("1e999"), "its sms cannot be '1e999'"},
        {with_sms("12 of them"), "its sms cannot be '12 of them'"},
        {with_sms("\x1b[2J"), R"(\x1B[2J)"},
    };
    for (const auto& fault : faults) {
        const Error error = error_of([&] { parse_card(fault.first, "odd.card"); });
        INFO(error.what());
        CHECK(error.exit_code() == exit_usage);
        CHECK((starts_with(error.what(), "odd.card") && contains(error.what(), fault.second)));
    }
}
