// The argument of --lessons.
#include <fmt/format.h>

#include <algorithm>

#include "course/course.hpp"
#include "system/error.hpp"

namespace steps {

std::vector<Lesson> lessons_in_list(const Course& course, const std::string& list) {
    const Strings items = split(list, ',');
    if (items.empty()) {
        throw Error("--lessons needs a list, such as 1-9,17", exit_usage);
    }
    std::vector<std::pair<std::string, std::string>> ranges;
    for (const std::string& item : items) {
        // A name may have dashes too, as in one-block.
        const bool is_range =
            contains(item, "-") && item.find_first_not_of("0123456789- ") == std::string::npos;
        const Strings ends = is_range ? split(item, '-') : Strings{item, item};
        if (ends.size() != 2) {
            throw Error(fmt::format("'{}' is not a range of lessons, such as 1-9", item), exit_usage);
        }
        const auto& [first, last] = ranges.emplace_back(course.find(ends[0]).name, course.find(ends[1]).name);
        if (first > last) {
            throw Error(fmt::format("the range '{}' runs backwards", item), exit_usage);
        }
    }
    std::vector<Lesson> chosen;
    for (const Lesson& lesson : course.lessons) {
        if (std::any_of(ranges.begin(), ranges.end(), [&](const auto& range) {
                // A range is one of numbers, so a lesson that has given up its own must be named.
                return range.first <= lesson.name && lesson.name <= range.second &&
                       (!lesson.gives_up_number || range.first == lesson.name);
            })) {
            chosen.push_back(lesson);
        }
    }
    return chosen;
}

}  // namespace steps
