#include "estimate/card.hpp"

#include <fmt/format.h>

#include <cmath>
#include <locale>
#include <map>
#include <sstream>

#include "system/error.hpp"
#include "system/printable.hpp"

namespace steps::estimate {
namespace {

constexpr const char* card_format = "1";
constexpr std::uintmax_t largest_card_file = 1 << 20;

// The lines of a card's file, by their keys.
class CardEntries {
public:
    CardEntries(const std::string& text, std::string source) : source_(std::move(source)) {
        int number = 0;
        for (const std::string& line : lines_of(text)) {
            ++number;
            const std::string entry = trimmed(before(line, '#'));
            if (entry.empty()) {
                continue;
            }
            if (!contains(entry, "=")) {
                refuse(fmt::format("line {} is not of the form `key = value`", number));
            }
            if (!values_.emplace(trimmed(before(entry, '=')), trimmed(after(entry, '='))).second) {
                refuse(fmt::format("line {} repeats a key", number));
            }
        }
    }

    [[nodiscard]] const std::string& text(const std::string& key) const {
        const auto found = values_.find(key);
        if (found == values_.end() || found->second.empty()) {
            refuse("it has no " + key);
        }
        return found->second;
    }

    [[nodiscard]] double number(const std::string& key, double least) const {
        std::istringstream digits(text(key));
        digits.imbue(std::locale::classic());
        double value = 0;
        if (!(digits >> value) || !digits.eof() || value < least || value > 1e15) {
            refuse(fmt::format("its {} cannot be '{}'", key, printable_line(text(key).substr(0, 40))));
        }
        return value;
    }

    [[noreturn]] void refuse(const std::string& fault) const {
        throw Error(fmt::format("{} does not describe a card: {}. ./steps calibrate writes a card's file.",
                                printable_line(source_), fault),
                    exit_usage);
    }

private:
    std::string source_;
    std::map<std::string, std::string> values_;
};

}  // namespace

CardModel parse_card(const std::string& text, const std::string& source) {
    const CardEntries entries(text, source);
    if (entries.text("format") != card_format) {
        entries.refuse(fmt::format("it is in format {}, and this course reads format {}",
                                   printable_line(entries.text("format").substr(0, 40)), card_format));
    }
    CardModel card;
    card.name = printable_line(entries.text("name"));
#define STEPS_READ(key, least) card.key = entries.number(#key, least);
    STEPS_CARD_FIGURES(STEPS_READ)
#undef STEPS_READ
    return card;
}

CardModel load_card(const fs::path& root, const std::string& name) {
    Strings known;
    for (const fs::path& file : entries_of(root / cards_folder)) {
        if (file.extension() != ".card") {
            continue;
        }
        if (file.stem() == in_lower_case(name)) {
            return parse_card(read_file(file), file);
        }
        known.push_back(file.stem());
    }
    std::error_code unreadable;
    if (!fs::is_regular_file(name, unreadable) || fs::file_size(name) > largest_card_file) {
        throw Error(fmt::format("there is no card '{}'. Name one of the course's ({}), or a file that "
                                "./steps calibrate wrote.",
                                printable_line(name), joined(known, ", ")),
                    exit_usage);
    }
    return parse_card(read_file(name), name);
}

std::string simulator_setting(const CardModel& card) {
    // No call tells the size of the store that holds both shared memory and the L1 cache. On every card from
    // sm_75 on, it is the next multiple of 32 KiB above the most shared memory.
    constexpr double step = 32 * 1024;
    const double l1_bytes = (std::floor(card.shared_bytes_per_sm / step) + 1) * step;
    return fmt::format(
        "multiprocessors={:.0f} threads_per_multiprocessor={:.0f} blocks_per_multiprocessor={:.0f} "
        "shared_bytes_per_multiprocessor={:.0f} l1_bytes={:.0f} l2_bytes={:.0f} memory_bytes={:.0f}",
        card.sms, card.threads_per_sm, card.blocks_per_sm, card.shared_bytes_per_sm, l1_bytes,
        card.l2_kept_bytes, card.memory_bytes);
}

}  // namespace steps::estimate
