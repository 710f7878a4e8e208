#include "sampling/files.hpp"

#include <charconv>
#include <cstdlib>
#include <iomanip>
#include <sstream>
#include <utility>

#include "host/text.hpp"
#include "report/report.hpp"

namespace sim::sampling {
namespace {

using detail::text;
using detail::limits::Card;

std::string variable_or_nothing(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string json_string(const std::string& words) {
    std::string json = "\"";
    for (const unsigned char letter : words) {
        const bool is_plain = letter >= ' ' && letter != '"' && letter != '\\';
        json += is_plain ? std::string(1, static_cast<char>(letter))
                         : text("\\u00", std::hex, letter / 16, letter % 16);
    }
    return json + '"';
}

// The members of an object, each after a comma.
template <typename Value>
std::string member(const char* key, const Value& value) {
    return text(", \"", key, "\": ", std::setprecision(10), std::boolalpha, value);
}

std::string object(const std::string& members) {
    return '{' + members.substr(std::min<std::size_t>(members.size(), 2)) + '}';
}

std::string members_of(const SourceLine& where) {
    return member("file", json_string(where.file)) + member("line", where.line);
}

std::string json_of(const Shape& shape) {
    return text('[', shape.x, ", ", shape.y, ", ", shape.z, ']');
}

std::string json_of(const Work& work) {
    std::string members;
    for (const WorkCount& count : work_counts) {
        members += work.*count.member != 0 ? member(count.name, work.*count.member) : "";
    }
    return object(members);
}

std::string json_of(const Chain& chain) {
    return object(text(member("far_waits", chain.far_waits), member("near_waits", chain.near_waits),
                       member("steps", chain.steps), member("barriers", chain.barriers),
                       member("grid_syncs", chain.grid_syncs), member("instructions", chain.instructions)));
}

std::string json_of(const LaunchWork& launch) {
    std::string lines;
    for (const LineWork& line : launch.lines) {
        lines += text(lines.empty() ? "\n  " : ",\n  ",
                      object(text(members_of(line.where), member("far_waits", line.far_waits),
                                  member("work", json_of(line.work)))));
    }
    const auto& resources = launch.resources;
    return object(text(
        member("name", json_string(launch.name)), members_of(launch.launched_at),
        member("grid", json_of(launch.grid)), member("block", json_of(launch.block)),
        member("shared_bytes", launch.shared_bytes), member("local_bytes", launch.local_bytes),
        resources
            ? text(member("registers", resources->registers), member("stack_bytes", resources->stack_bytes),
                   member("spill_bytes", resources->spill_bytes))
            : "",
        member("resident_blocks", launch.resident_blocks), member("blocks_run", launch.blocks_run),
        member("is_repeat", launch.is_repeat), member("is_cut_short", launch.is_cut_short),
        member("blocks_wait", launch.blocks_wait), member("depends_on", json_string(launch.depends_on)),
        member("busiest_sector_turns", launch.busiest_sector_turns),
        member("busiest_line_turns", launch.busiest_line_turns),
        member("mean_block", json_of(launch.mean_block)),
        member("longest_block", json_of(launch.longest_block)), member("total", json_of(launch.total)),
        member("lines", '[' + lines + ']')));
}

}  // namespace

Card card_asked_for() {
    struct Key {
        std::string_view start;
        std::size_t Card::* member;
        std::size_t least;
    };
    constexpr std::array keys{Key{"multiprocessors=", &Card::multiprocessors, 1},
                              Key{"threads_per_multiprocessor=", &Card::threads_per_multiprocessor,
                                  detail::limits::threads_per_block},
                              Key{"blocks_per_multiprocessor=", &Card::blocks_per_multiprocessor, 1},
                              Key{"shared_bytes_per_multiprocessor=", &Card::shared_bytes_per_multiprocessor,
                                  detail::limits::shared_bytes + detail::limits::kibibyte},
                              Key{"l1_bytes=", &Card::l1_bytes, 1},
                              Key{"l2_bytes=", &Card::l2_bytes, 1},
                              Key{"memory_bytes=", &Card::memory_bytes, 1}};
    Card card;
    std::istringstream words(variable_or_nothing("CUDASIM_CARD"));
    for (std::string word; words >> word;) {
        bool is_read = false;
        for (const Key& key : keys) {
            const char* end = word.data() + word.size();
            is_read = is_read ||
                      (word.rfind(key.start, 0) == 0 &&
                       std::from_chars(word.data() + key.start.size(), end, card.*key.member).ptr == end &&
                       word != key.start && card.*key.member >= key.least);
        }
        if (!is_read) {
            detail::give_up(text("CUDASIM_CARD has '", word, "', which is no figure that a card can have"));
        }
    }
    return card;
}

WorkFile::WorkFile() : path_(variable_or_nothing("CUDASIM_WORK")) {
    if (!path_.empty()) {
        file_.open(path_);
        append("[");
    }
}

void WorkFile::add(const LaunchWork& launch) {
    if (!path_.empty()) {
        append((std::exchange(is_empty_, false) ? "\n" : ",\n") + json_of(launch));
    }
}

void WorkFile::append(const std::string& json) {
    constexpr std::string_view end = "\n]\n";
    if (!(file_ << json << end << std::flush)) {
        detail::give_up(text("it cannot write ", path_, ", which CUDASIM_WORK names"));
    }
    file_.seekp(-static_cast<std::streamoff>(end.size()), std::ios::cur);
}

}  // namespace sim::sampling
