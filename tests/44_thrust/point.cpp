// On Thrust's host backend one thread does everything, so much that is slow or wrong on a GPU gives right
// values. This listens to the algorithms, and fences the readings off between them.

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <check/thrust_listener.hpp>

#include "fence.hpp"
#include "questions.hpp"

namespace {

constexpr int n = 300'007;  // many pages, also where one has 64 KiB

struct Work {
    std::vector<std::string> passes;  // the algorithms that took about all readings, or more
    double elements = 0;              // of all algorithms
    int pages_touched_by_host = 0;
};

std::string everyday_name(const std::string& name) {
    if (name == "for_each_n" || name == "copy_n") {
        return name.substr(0, name.size() - 2);
    }
    return name.rfind("stable_sort", 0) == 0 ? "sort" : name;
}

Work listen_to(Question* ask, const Readings& readings) {
    Work work;
    ask(readings, "", [&](void* first, void* second, const std::function<void()>& call) {
        Fence fence;
        fence.add(first, sizeof(float) * n);
        fence.add(second, sizeof(float) * n);
        const auto on_start = [&](const char* name, std::ptrdiff_t elements) {
            fence.open();
            work.elements += static_cast<double>(elements);
            if (elements > n / 2) {
                work.passes.push_back(everyday_name(name));
            }
        };
        check::thrust_listener = {on_start, [&] { fence.close(); }};
        fence.close();
        call();
        check::thrust_listener = {};
        work.pages_touched_by_host = fence.pages_touched();
    });
    return work;
}

void require_work_on_device(const std::string& situation, const Work& work) {
    constexpr int harmless_pages = 4;  // as for a look at the first key, or at the last
    check::require(
        work.pages_touched_by_host <= harmless_pages,
        situation +
            "the host goes through the readings itself.\n"
            "On a GPU, each element that it reads by a device_ptr is a cudaMemcpy, and by a plain "
            "pointer a crash.\n  hint: Which algorithm does what your loop does? std:: algorithms, "
            "thrust::host and thrust::seq are loops on the host too, and so is an algorithm that gets plain "
            "pointers without thrust::device.",
        {"works on the host"});
    const auto combines = [](const std::string& name) {
        return name != "for_each" && name != "copy" && name != "sort";
    };
    check::require(std::any_of(work.passes.begin(), work.passes.end(), combines),
                   situation +
                       "no algorithm adds up or selects the readings.\n"
                       "  hint: A copy for the host to loop over leaves the GPU idle. And the calls of a "
                       "for_each run at the same time there, so they cannot share a total.",
                   check::wrong_way);
}

void require_few_passes(const std::string& situation, const Work& work, int budget, const std::string& hint) {
    // Rounded down, so that some work on the few results is free.
    const double passes = std::floor(10 * work.elements / n) / 10;
    std::string names;
    for (const std::string& name : work.passes) {
        names += (names.empty() ? "" : ", ") + name;
    }
    const bool has_for_each = names.find("for_each") != std::string::npos;
    check::require(passes <= budget,
                   situation + "Thrust makes " + check::number(passes) + " passes over the readings: " +
                       names + ". The budget is " + std::to_string(budget) + ".\n" +
                       (has_for_each ? "A for_each may be a transform, a sequence, or the zeros of a new "
                                       "device_vector.\n"
                                     : "") +
                       "  hint: " + hint,
                   {"too many passes", "", 0, check::Count{"passes", passes, static_cast<double>(budget)}});
}

}  // namespace

void require_fused(Question* ask, int passes, const std::string& hint) {
    const Readings readings = random_readings(n, 400, check::seed());
    const std::string situation = check::with_n(n) + ", the values are right, but ";
    const Work work = listen_to(ask, readings);
    require_work_on_device(situation, work);
    require_few_passes(situation, work, passes, hint);

    check::thrust_listener.swap_operands = true;
    ask(readings,
        "\nThat is with the two arguments of your operator swapped. On a GPU, either may be one element, or "
        "the result of many.",
        call_plainly);
    check::thrust_listener = {};
}
