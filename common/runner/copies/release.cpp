#include "copies/release.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ctime>

#include "system/error.hpp"
#include "system/hash.hpp"
#include "system/printable.hpp"
#include "system/process.hpp"

namespace steps {
namespace {

// A release that changes the meaning of the record, or of fingerprint(), raises this and goes on reading the
// old.
constexpr int release_format = 1;

// Such dates sort as text.
std::string in_utc(std::time_t time) {
    std::array<char, 32> text{};
    std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", std::gmtime(&time));
    return text.data();
}

// Not the time of copying, since handouts may be made in any order. Nor is it a file's own date where a
// record or a commit has the file, since every clone and copy dates its files anew.
std::string last_change(const CopiedFiles& files, const fs::path& root) {
    const std::optional<Release> record = read_release(root / release_file);
    std::string date = record ? record->date : date_of_commit(root, "HEAD");
    const bool by_git = !record && !date.empty();
    const std::string uncommitted = by_git ? ask_git(root, {"status", "--porcelain", "-z", "-uall"}) : "";
    for (const auto& file : files) {
        const std::string& path = file.first;
        const bool is_dated = record ? record->holds(path, text_of(root / path))
                                     : by_git && !contains(uncommitted, " " + path + '\0');
        const Strings parts = split(path, '/');
        const bool is_exercise = parts.size() == 3 && parts[0] == "lessons" &&
                                 files.count("tests/" + parts[1] + "/starter/" + parts[2] + ".shipped") > 0;
        if (struct stat status{}; !is_dated && !is_exercise && stat((root / path).c_str(), &status) == 0) {
            date = std::max(date, in_utc(status.st_mtime));
        }
    }
    return date;
}

// Such as "01-09,17".
std::string ranges_of(const std::set<std::string>& lessons) {
    Strings ranges;
    int last = -2;
    for (const std::string& lesson : lessons) {
        const std::string number = lesson.substr(0, 2);
        if (std::stoi(number) == last + 1) {
            ranges.back() = ranges.back().substr(0, 2) + "-" + number;
        } else if (std::stoi(number) != last) {
            ranges.push_back(number);
        }
        last = std::stoi(number);
    }
    return joined(ranges, ",");
}

}  // namespace

std::string fingerprint(const std::string& content) {
    return lasting_key(replaced(content, "\r\n", "\n"));
}

void Release::add(const CopiedFiles& files) {
    for (const auto& [path, file] : files) {
        if (path.find_first_of("\r\n") == std::string::npos) {  // the record has a line for each
            fingerprints[path].insert(fingerprint(file.content));
        }
    }
}

bool Release::holds(const std::string& path, const std::string& content) const {
    const auto found = fingerprints.find(path);
    return found != fingerprints.end() && found->second.count(fingerprint(content)) > 0;
}

std::set<std::string> Release::lessons() const {
    std::set<std::string> names;
    for (const auto& file : fingerprints) {
        const std::string name = before(after(file.first, '/'), '/');
        if (file.first == "lessons/" + name + "/CMakeLists.txt" && is_lesson_name(name)) {
            names.insert(name);
        }
    }
    return names;
}

bool Release::has_solutions() const {
    const auto first = fingerprints.lower_bound("solutions/");
    return first != fingerprints.end() && starts_with(first->first, "solutions/");
}

std::string Release::text() const {
    std::string text = fmt::format(
        "# The course's own files. By this list ./steps update tells them from yours, so leave it as it is.\n"
        "format {}\ndate {}\n",
        release_format, date);
    for (const auto& [path, contents] : fingerprints) {
        for (const std::string& content : contents) {
            text += fmt::format("file {} {}\n", content, path);
        }
    }
    return text + "end\n";
}

std::optional<Release> read_release(const fs::path& file) {
    if (!fs::exists(file)) {
        return std::nullopt;
    }
    Release release;
    long format = 0;
    bool whole = false;
    for (const std::string& line : lines_of(read_file(file))) {
        const std::string key = before(line, ' ');
        const std::string value = after(line, ' ');
        const std::string path = after(value, ' ');
        if (key == "format") {
            format = std::strtol(value.c_str(), nullptr, 10);
        } else if (key == "date") {
            release.date = printable_line(value);
        } else if (key == "file" && matches_any(course_entries, path) && !contains(path + "/", "/../")) {
            release.fingerprints[path].insert(before(value, ' '));
        }
        whole = whole || key == "end";
    }
    if (format > release_format) {
        throw Error(fmt::format("{} is from a newer release. Use that release's own ./steps.",
                                printable_line(file.string())));
    }
    if (format != release_format || !whole) {
        throw Error(fmt::format("{} is damaged. Fetch it again from where the copy came.",
                                printable_line(file.string())));
    }
    return release;
}

Release recorded_release(const fs::path& root) {
    const std::optional<Release> record = read_release(root / release_file);
    return record ? *record : Release{date_of_commit(root, "HEAD"), {}};
}

void add_release_record(CopiedFiles& files, const fs::path& root) {
    Release release{last_change(files, root), {}};
    release.add(files);
    files[release_file] = {release.text()};
}

Project project_of(const fs::path& root) {
    const std::string list = text_of(root / "CMakeLists.txt");
    const std::size_t call = ("\n" + list).find("\nproject(");
    if (call == std::string::npos) {
        return {};
    }
    const Strings words = split(replaced(before(after(list.substr(call), '('), ')'), "\n", " "), ' ');
    const auto keyword = std::find(words.begin(), words.end(), "VERSION");
    return {words.empty() ? "" : printable_line(words[0]),
            words.end() - keyword > 1 ? printable_line(keyword[1]) : ""};
}

std::string description_of(const Project& project, const Release& release) {
    const std::string date = replaced(replaced(release.date, "T", " "), "Z", " UTC");
    return fmt::format("{}{}, lessons {}{}", trimmed(project.name + " " + project.version),
                       date.empty() ? "" : " of " + date, ranges_of(release.lessons()),
                       release.has_solutions() ? "" : ", with no solutions");
}

std::string ask_git(const fs::path& root, const Strings& arguments) {
    if (!fs::exists(root / ".git")) {
        return {};
    }
    Command command(Strings{"git", "--no-optional-locks", "-C", root} + arguments);
    command.streams = Streams::separate;
    const ProcessResult result = run_process(command);
    return result.succeeded() ? result.output : "";
}

std::string date_of_commit(const fs::path& root, const std::string& commit) {
    const std::string seconds = ask_git(root, {"log", "-1", "--format=%ct", commit, "--"});
    return seconds.empty() ? "" : in_utc(std::strtol(seconds.c_str(), nullptr, 10));
}

}  // namespace steps
