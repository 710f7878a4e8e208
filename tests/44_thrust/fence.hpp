// Keeps the host away from arrays, as a GPU's memory does, and counts the pages on which it tries.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <cstddef>
#include <cstdint>
#include <vector>

// There is one at a time, since it handles a signal. It is open until it is first closed.
class Fence {
public:
    Fence() {
        current = this;
        struct sigaction action{};
        action.sa_sigaction = on_fault;
        action.sa_flags = SA_SIGINFO;
        sigaction(SIGSEGV, &action, &earlier_);
    }
    Fence(const Fence&) = delete;
    Fence& operator=(const Fence&) = delete;

    ~Fence() {
        open();
        sigaction(SIGSEGV, &earlier_, nullptr);
    }

    // Only whole pages can be fenced, so the array's two ends stay outside.
    void add(void* array, std::size_t bytes) {
        const std::size_t skipped = page_ - (reinterpret_cast<std::uintptr_t>(array) % page_);
        if (array != nullptr) {
            spans_.push_back({static_cast<char*>(array) + skipped, (bytes - skipped) / page_ * page_});
        }
    }

    void close() const { protect(PROT_NONE); }
    void open() const { protect(PROT_READ | PROT_WRITE); }

    [[nodiscard]] int pages_touched() const { return touched_; }

private:
    struct Span {
        char* start;
        std::size_t bytes;
    };

    void protect(int access) const {
        for (const Span& span : spans_) {
            mprotect(span.start, span.bytes, access);
        }
    }

    // The access is tried again when this returns. One outside the fence then crashes as usual.
    static void on_fault(int /*signal*/, siginfo_t* fault, void* /*context*/) {
        char* const address = static_cast<char*>(fault->si_addr);
        const std::size_t page = current->page_;
        for (const Span& span : current->spans_) {
            if (span.start <= address && address < span.start + span.bytes) {
                mprotect(address - ((address - span.start) % page), page, PROT_READ | PROT_WRITE);
                current->touched_ = current->touched_ + 1;
                return;
            }
        }
        sigaction(SIGSEGV, &current->earlier_, nullptr);
    }

    static inline Fence* current = nullptr;
    std::size_t page_ = sysconf(_SC_PAGESIZE);
    std::vector<Span> spans_;
    volatile std::sig_atomic_t touched_ = 0;
    struct sigaction earlier_{};
};
