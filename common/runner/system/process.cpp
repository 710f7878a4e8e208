#include "system/process.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <array>
#include <csignal>
#include <cstring>

#include "../../sim/subprocess/subprocess.hpp"
#include "system/error.hpp"

namespace steps {
namespace {

using subprocess::Pipe;
using Clock = std::chrono::steady_clock;
constexpr int poll_milliseconds = 10;
constexpr long much_memory_mebibytes = 256;

// A running program. Whatever is thrown while it runs, it is ended and reaped.
class Child {
public:
    explicit Child(const Command& command)
        : command_(command), captured_(command.streams != Streams::inherited) {
        // SIGKILL: if we are killed outright, an endless loop must not spin on.
        pid_ = subprocess::start(command.arguments, [this] { return prepare(); }, SIGKILL);
        output_.close_writer();
        errors_.close_writer();
    }
    ~Child() {
        if (pid_ > 0) {
            reap();
        }
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    ProcessResult finish() {
        const Clock::time_point start = Clock::now();
        while (result_.ending == Ending::exited && !has_ended() && !interrupted()) {
            read_available(poll_milliseconds);
            if (command_.on_wait) {
                command_.on_wait();
            }
            if (command_.timeout.count() > 0 && Clock::now() - start > command_.timeout) {
                result_.ending = Ending::timed_out;
            }
        }
        if (interrupted()) {
            ask_to_end();
        }
        const int status = reap();
        throw_if_interrupted();
        while (result_.ending != Ending::flooded && read_available(0)) {
        }
        if (result_.ending == Ending::exited) {
            result_.ending = WIFEXITED(status) ? Ending::exited : Ending::signalled;
            result_.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
        }
        return result_;
    }

private:
    // Runs in the new process.
    [[nodiscard]] bool prepare() const {
        if (captured_) {
            setpgid(0, 0);
            dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
            dup2(output_.writer(), STDOUT_FILENO);
            dup2((command_.streams == Streams::merged ? output_ : errors_).writer(), STDERR_FILENO);
        }
        for (const std::string& name : command_.hidden_variables) {
            unsetenv(name.c_str());
        }
        for (const auto& [name, value] : command_.environment) {
            setenv(name.c_str(), value.c_str(), 1);
        }
        return command_.directory.empty() || chdir(command_.directory.c_str()) == 0;
    }

    // Does not reap it, so that its number cannot go to another process before we signal its group.
    [[nodiscard]] bool has_ended() const {
        siginfo_t info{};
        waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT);
        return info.si_pid != 0;
    }

    bool read_available(int wait_milliseconds) {
        std::array<pollfd, 2> streams{{{output_.reader(), POLLIN, 0}, {errors_.reader(), POLLIN, 0}}};
        if (poll(streams.data(), streams.size(), wait_milliseconds) <= 0) {
            return false;
        }
        if (streams[0].revents != 0) {
            capture(output_, result_.output);
            report_lines();
        }
        if (streams[1].revents != 0) {
            capture(errors_, result_.errors);
        }
        return true;
    }

    void capture(Pipe& pipe, std::string& text) {
        pipe.read_into(text);
        if (text.size() > command_.output_limit) {
            text.resize(command_.output_limit);
            result_.ending = Ending::flooded;
        }
    }

    void report_lines() {
        while (command_.on_line) {
            const std::size_t end = result_.output.find('\n', reported_);
            if (end == std::string::npos) {
                return;
            }
            command_.on_line(result_.output.substr(reported_, end - reported_));
            reported_ = end + 1;
        }
    }

    // Gives a build tool the time to stop its compilers and to delete their half-written files.
    void ask_to_end() {
        send(SIGTERM);
        const Clock::time_point deadline = Clock::now() + std::chrono::seconds(3);
        while ((!has_ended() || output_.reader() >= 0) && Clock::now() < deadline) {
            read_available(poll_milliseconds);
        }
    }

    void send(int signal) const { kill(captured_ ? -pid_ : pid_, signal); }

    int reap() {
        send(SIGKILL);
        rusage usage{};
        const int status = subprocess::wait_for(pid_, &usage);
        result_.peak_mebibytes = usage.ru_maxrss / 1024;
        pid_ = -1;
        return status;
    }

    const Command& command_;
    bool captured_;
    pid_t pid_ = -1;
    Pipe output_;
    Pipe errors_;
    ProcessResult result_;
    std::size_t reported_ = 0;
};

}  // namespace

std::string ProcessResult::how_it_ended() const {
    switch (ending) {
        case Ending::signalled:
            if (code == SIGKILL && peak_mebibytes >= much_memory_mebibytes) {
                return fmt::format(
                    "crashed (Killed), as when this machine's memory runs out: it needed more than {} MiB",
                    peak_mebibytes);
            }
            if (code == SIGPIPE) {
                return "stopped, because the pipe that it wrote to was closed";
            }
            return fmt::format("crashed ({})", strsignal(code));
        case Ending::timed_out:
            return "did not end in time, and was stopped";
        case Ending::flooded:
            return "printed too much, and was stopped";
        case Ending::not_started:
            return fmt::format("could not be started ({})", std::strerror(code));
        default:
            return fmt::format("ended with exit code {}", code);
    }
}

ProcessResult run_process(const Command& command) {
    throw_if_interrupted();
    try {
        return Child(command).finish();
    } catch (const subprocess::NotStarted& failure) {
        return {Ending::not_started, failure.code().value(), "", ""};
    }
}

}  // namespace steps
