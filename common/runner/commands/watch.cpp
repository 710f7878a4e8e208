// `steps watch`. It looks at the files a few times a second. Unlike inotify, that sees every way of saving,
// and works on network drives and on Windows folders under WSL2.
#include <fmt/format.h>
#include <poll.h>

#include <map>
#include <optional>
#include <utility>

#include "checking/lesson_check.hpp"
#include "commands/command_line.hpp"
#include "course/workspace.hpp"
#include "packages/need.hpp"
#include "student/attempt.hpp"
#include "student/standing.hpp"
#include "system/error.hpp"
#include "system/terminal.hpp"

namespace steps {
namespace {

// Ends a check whose files have been saved again: it may be stuck in the very loop that the save has mended.
class Overtaken : public std::exception {};

void pause_briefly() {
    constexpr int milliseconds = 200;
    poll(nullptr, 0, milliseconds);
    throw_if_interrupted();
}

// Lessons are held by name, since the course is opened afresh for each check: a file may have come or gone.
class Watch {
public:
    Watch(Course course, Preference preference) : course_(std::move(course)), preference_(preference) {
        for (const Lesson& lesson : course_.lessons) {
            seen_[lesson.name] = content_key(course_, lesson);
        }
    }

    int run(const std::string& first) {
        start_ = first;
        std::string name = first.empty() ? next_lesson() : first;
        while (!name.empty()) {
            course_ = equipped_for(course_.find(name));
            say("\n" + introduction(course_, course_.find(name)) + "\n");
            name = work_on(name);
        }
        say(fmt::format("\nNothing is left to watch. {}", summary_of(standings(course_))));
        return any_skipped_ && !any_done_ ? exit_skipped : exit_passed;
    }

private:
    [[nodiscard]] Course equipped_for(const Lesson& lesson) const {
        return equipped(course_, {lesson}, Use::check, preference_);
    }

    // A lesson is on record as skipped, but what it lacked then may be there by now.
    [[nodiscard]] bool comes_back(const Lesson& lesson) const {
        return !lesson.left_out.empty() && equipped_for(lesson).find(lesson.name).left_out.empty();
    }

    // Returns the lesson to turn to, or nothing at the end.
    std::string work_on(const std::string& name) {
        while (true) {
            const std::optional<Verdict> verdict = check(name);
            if (!verdict) {
                note("Saved again, so the check starts anew.");
            } else if (!verdict->failed()) {
                (verdict->passed() ? any_done_ : any_skipped_) = true;
                behind_[name] = seen_[name];
                return next_lesson();
            } else if (std::string saved = wait_for_save(course_.find(name)); saved != name) {
                return saved;
            } else {
                say("\n" + styled("Checking " + name + " again", Style::bold));
            }
        }
    }

    // Nothing if a save has overtaken the check.
    std::optional<Verdict> check(const std::string& name) {
        wait_until_quiet(course_.find(name));
        const std::string before = content_key(course_, course_.find(name));
        try {
            course_ = open_course();
            Course watched = course_;
            const Lesson& lesson = course_.find(name);
            const Attempt attempt(course_, lesson);
            stamp_ = save_stamp(course_, lesson);
            watched.while_checking = [&] {
                if (attempt.overtaken() || content_key(course_, lesson) != before) {
                    throw Overtaken();
                }
            };
            Verdict verdict =
                check_lesson(watched, lesson, Variant::student(), preference_, [&](const std::string& lines) {
                    watched.while_checking();
                    say(lines);
                });
            attempt.record(verdict, preference_);
            seen_[name] = before;
            return verdict;
        } catch (const Overtaken&) {
            return std::nullopt;
        } catch (const std::runtime_error&) {
            // An editor may have taken a file away just as it was read.
            if (content_key(course_, course_.find(name)) == before) {
                throw;
            }
            return std::nullopt;
        }
    }

    // A save can take several steps: move the old file away, make the new one, write it.
    void wait_until_quiet(const Lesson& lesson) const {
        std::string stamp;
        do {
            stamp = save_stamp(course_, lesson);
            pause_briefly();
        } while (save_stamp(course_, lesson) != stamp);
    }

    // Returns the lesson that was saved: this one, or another to which the student has turned.
    std::string wait_for_save(const Lesson& current) {
        say(fmt::format("Waiting for a save. Stuck? ./steps hint {}. Ctrl-C stops.", current.handle()));
        while (true) {
            std::string saved;
            for (const Lesson& lesson : course_.lessons) {
                const std::string key = content_key(course_, lesson);
                const bool is_linked =
                    &lesson == &current || has(current.needs, lesson.name) || has(lesson.needs, current.name);
                if (std::exchange(seen_[lesson.name], key) != key && !is_linked && saved.empty()) {
                    saved = lesson.name;
                }
            }
            if (save_stamp(course_, current) != stamp_) {
                return current.name;
            }
            if (!saved.empty()) {
                return saved;
            }
            pause_briefly();
        }
    }

    // The first to do from where the watch began, and then those before. Says why it passes over any.
    std::string next_lesson() {
        const std::vector<Standing> all = standings(course_);
        for (const bool earlier : {false, true}) {
            for (const Standing& standing : all) {
                const std::string& name = standing.lesson->name;
                const std::string key = content_key(course_, *standing.lesson);
                any_done_ = any_done_ || standing.stage == Stage::done;
                if ((name < start_) != earlier || standing.stage == Stage::done || behind_[name] == key) {
                    continue;
                }
                if (standing.stage == Stage::to_do || comes_back(*standing.lesson)) {
                    return name;
                }
                say(skip_line(*standing.lesson, standing.remark));
                behind_[name] = key;
                any_skipped_ = true;
            }
        }
        return {};
    }

    Course course_;
    Preference preference_;
    std::string start_;
    std::string stamp_;                          // of the files that were checked last
    std::map<std::string, std::string> seen_;    // each lesson's content, when it was last looked at
    std::map<std::string, std::string> behind_;  // the content that passed or was skipped, on record or not
    bool any_done_ = false;
    bool any_skipped_ = false;
};

int watch(CommandLine& line) {
    std::string first;
    Preference preference = Preference::automatic;
    line.text("lesson", first, "Begin with this lesson instead of the next to do");
    line.placement(preference);
    line.parse();
    const Course& course = line.course();
    return Watch(course, preference).run(first.empty() ? "" : course.find(first).name);
}

}  // namespace

extern const Subcommand watch_command{"watch", "Check on every save, and move on when the lesson passes",
                                      watch};

}  // namespace steps
