#include "report/mistakes/race_mistakes.hpp"

#include "report/mistakes/async_mistakes.hpp"
#include "report/words.hpp"
#include "state/device.hpp"

namespace sim::detail {
namespace {

struct Side {
    std::uint64_t block;
    unsigned thread;
    const Site* site;
};

// With CUDASIM_KEEP_GOING one race can recur a million times.
bool is_new(const Launch& launch, const Race& race) {
    return launch.device.reporter.first_time(Topic::race, race.access.site->id, race.earlier.site());
}

std::string both(const Operation& launch, const Side& a, const Side& b) {
    if (a.block != b.block) {
        return text(thread_name(launch, a.block, a.thread), " and ", thread_name(launch, b.block, b.thread));
    }
    return text("threads ", position_in(launch.block, a.thread), " and ", position_in(launch.block, b.thread),
                " of block ", position_in(launch.grid, a.block));
}

bool in_one_warp(const Side& a, const Side& b) {
    return a.block == b.block && a.thread / limits::warp_size == b.thread / limits::warp_size;
}

// The first pair that is found may share a warp by chance, so the hint names the block's barrier too.
std::string hint_for_barrier(const Side& a, const Side& b, const char* accesses) {
    if (in_one_warp(a, b)) {
        return text(
            "these two are lanes of one warp, and even those need not run in step. Where would a "
            "__syncwarp() put ",
            accesses,
            " in the order that you mean? If other warps use this memory too, it takes a __syncthreads().");
    }
    return text("nothing makes one thread wait for the other. Where would a __syncthreads() put ", accesses,
                " in the order that you mean?");
}

std::string hint_for_writers(const Launch& launch, const Access& access, const Side& a, const Side& b) {
    const bool lines_differ = a.site != b.site && line_of(*a.site).line != line_of(*b.site).line;
    if (a.site->action == Action::volatile_store && b.site->action == Action::volatile_store &&
        !(lines_differ && a.block == b.block)) {
        return "neither volatile nor a __threadfence() makes threads take turns, so one write undoes "
               "another. "
               "Use an atomic, such as atomicAdd, or let only one thread write.";
    }
    if (launch.has_signals && access.allocation->space != Space::shared) {
        return "nothing orders these two. If a lock or a flag should, it needs a __threadfence() before the "
               "write that releases it; otherwise use an atomic here too.";
    }
    if (lines_differ && a.block == b.block) {
        return hint_for_barrier(a, b, "the two writes");
    }
    // Far fewer elements than threads: a total or a histogram, which the threads are meant to share.
    if (access.allocation->bytes / access.size * 2 <= launch.issued.operation.threads()) {
        return "if threads must share this element, update it with an atomic, such as atomicAdd. If not, "
               "which "
               "one thread should write it?";
    }
    if (a.block != b.block) {
        return "every block runs the same code. Do the index, and the stride if there is one, take the other "
               "blocks into account?";
    }
    return "every thread runs the same code. Which elements should each thread take?";
}

std::string hint_for_reader(Space space, const Side& reader, const Side& writer) {
    if (reader.site->indivisible || writer.site->indivisible) {
        return "only one of the two is atomic. Both must be, unless something orders them.";
    }
    if (reader.site->habits.decides) {
        return "another thread can change the value between this read and your atomic. Use the old value "
               "that "
               "the atomic returns, or let it do the comparing: atomicMax, or a loop around atomicCAS.";
    }
    if (space != Space::shared && reader.site->action == Action::load && writer.site->is_atomic()) {
        return "the write is atomic, but this read is not. If it needs the final value, read it in a second "
               "kernel, or after a __syncthreads() if one block does all the writing. If any value will do, "
               "make it an atomic load, with __nv_atomic_load_n.";
    }
    const bool is_volatile = reader.site->action == Action::volatile_load;
    if (reader.block != writer.block) {
        return text(is_volatile ? "volatile makes no thread wait: " : "",
                    "blocks run in any order, and __syncthreads() holds only one block. Write the results to "
                    "another array, or read them in a second kernel.");
    }
    if (space != Space::shared && !is_volatile) {
        return text(
            "the read may get the old value or the new one. Write the results to another array, or use an "
            "atomic for both; within one block, a __syncthreads() can order the two",
            in_one_warp(reader, writer) ? ", and within one warp a __syncwarp()." : ".");
    }
    return text(is_volatile ? "volatile does not help: " : "",
                hint_for_barrier(reader, writer, "the write and the read"));
}

const char* hint_for_claim(const Site& load) {
    return load.habits.guards
               ? " If this test is to let just one thread write, several can pass it at once: atomicCAS "
                 "tests and writes in one step."
               : "";
}

const char* hint_for_streams(const Operation& other) {
    if (other.from_graph) {
        return "the nodes of a graph run in any order that its edges allow. Which dependency is missing?";
    }
    if (other.kind == Kind::copy && other.pageable && other.stream == 0) {
        return "a copy from pageable memory may return before its bytes have arrived, and a non-blocking "
               "stream "
               "does not wait for the default one. Copy in the same stream, or call cudaStreamSynchronize(0) "
               "first.";
    }
    return "work in different streams runs in any order. Use one stream, or make the second wait with "
           "cudaEventRecord and cudaStreamWaitEvent.";
}

// The line of a kernel's access, or else of the call that issued the operation.
Note note_on(const EarlierAccess& earlier, const Issued& issued) {
    const bool in_kernel = earlier.stamp.site() > blank_site;
    return {in_kernel ? line_of(the_device().sites.by_id(earlier.stamp.site())) : issued.where.line(),
            earlier.wrote ? "it is written here" : "it is read here"};
}

void report_between_streams(const SourceLine& where, const std::string& access,
                            const EarlierAccess& earlier) {
    const Issued& other = the_device().operations.running_at(earlier.stamp.time());
    if (other.operation.kind == Kind::allocate) {
        error({where, "data race",
               text(access, ", which cudaMallocAsync in ", stream_name(other.operation),
                    " may not have allocated yet"),
               "this memory exists only once its stream reaches the allocation. Use it in that stream, or "
               "make the other wait with cudaEventRecord and cudaStreamWaitEvent."});
        return;
    }
    error({where,
           "data race",
           text(access, ", which ", operation_name(other.operation), " in ", stream_name(other.operation),
                " may still be ", earlier.wrote ? "writing" : "reading"),
           hint_for_streams(other.operation),
           {note_on(earlier, other)}});
}

}  // namespace

void report_race(const Launch& launch, const Race& race, bool then_writes) {
    if (race.earlier.time() < launch.start) {
        report_race_between_operations(launch, race,
                                       writes(launch.device.sites.by_id(race.earlier.site()).action));
        return;
    }
    if (!is_new(launch, race) || blame_async_copy(launch, race)) {
        return;
    }
    const Operation& kernel = launch.issued.operation;
    const Side earlier{launch.block_at(race.earlier.time()), race.earlier.thread(),
                       &launch.device.sites.by_id(race.earlier.site())};
    const Side later{race.access.block, race.access.thread, race.access.site};
    const std::string element = element_name(race.access);
    const bool later_writes = then_writes || writes(later.site->action);
    if (later_writes && writes(earlier.site->action)) {
        error({line_of(*later.site),
               "data race",
               text(both(kernel, earlier, later), " both write ", element),
               hint_for_writers(launch, race.access, earlier, later),
               {{line_of(*earlier.site),
                 text(thread_name(kernel, earlier.block, earlier.thread), " writes it here")}}});
        return;
    }
    // The reader gets the wrong value, so the report stands at its line, whichever of the two ran first.
    const Side& reader = later_writes ? earlier : later;
    const Side& writer = later_writes ? later : earlier;
    const std::string writer_name = thread_name(kernel, writer.block, writer.thread);
    error({line_of(*reader.site),
           "data race",
           text(thread_name(kernel, reader.block, reader.thread), " reads ", element, " while ", writer_name,
                " may be writing it"),
           hint_for_reader(race.access.allocation->space, reader, writer) + hint_for_claim(*reader.site),
           {{line_of(*writer.site), writer_name + " writes it here"}},
           race.access.allocation->space == Space::shared});
}

void report_overlooked_reader(const Launch& launch, const Race& race) {
    if (!is_new(launch, race) || blame_async_copy(launch, race)) {
        return;
    }
    const Operation& kernel = launch.issued.operation;
    const std::string reader =
        thread_name(kernel, launch.block_at(race.earlier.time()), race.earlier.thread());
    error({line_of(*race.access.site),
           "data race",
           text(thread_name(kernel, race.access.block, race.access.thread), " writes ",
                element_name(race.access), " while ", reader, " may still be reading it"),
           "the writer has waited for other readers, but not for this one. Does a __syncwarp() mask leave it "
           "out, or does it read only after it has signalled?",
           {{line_of(launch.device.sites.by_id(race.earlier.site())), reader + " reads it here"}},
           race.access.allocation->space == Space::shared});
}

void report_unawaited_flag(const Launch& launch, const Race& race) {
    const Site& earlier = launch.device.sites.by_id(race.earlier.site());
    const bool read_first = writes(race.access.site->action);
    warning(
        {line_of(read_first ? earlier : *race.access.site),
         "data race",
         text(operation_name(launch.issued.operation), " reads ", element_name(race.access),
              " while another thread may be writing it, and goes on if it finds the old value"),
         "neither volatile nor a __threadfence() makes a thread wait. If the old value will not do, wait in "
         "a loop for a flag, or read it in a second kernel.",
         {{line_of(read_first ? *race.access.site : earlier), "it is written here"}}});
}

void report_swap_without_retry(const Site& load) {
    warning({line_of(load), "lost update",
             "another thread changes this value before the atomicCAS that follows, which fails and is not "
             "tried again",
             "atomicCAS returns the value that it found. Repeat it in a loop until that is the one you "
             "expected."});
}

void report_race_between_operations(const Launch& launch, const Race& race, bool earlier_wrote) {
    if (!is_new(launch, race)) {
        return;
    }
    const Operation& kernel = launch.issued.operation;
    const Access& access = race.access;
    report_between_streams(
        line_of(*access.site),
        text(thread_name(kernel, access.block, access.thread), " of ", operation_name(kernel), " in ",
             stream_name(kernel), ' ', verb(access.site->action), ' ', element_name(access)),
        {race.earlier, earlier_wrote});
}

void report_copy_race(const Issued& copy, const Allocation& allocation, std::size_t offset, bool store,
                      const EarlierAccess& earlier) {
    const Kind kind = copy.operation.kind;
    const char* does = store ? " writes " : " reads ";
    report_between_streams(kind == Kind::host_function ? Trace::here().line() : copy.where.line(),
                           text(operation_name(copy.operation), " in ", stream_name(copy.operation),
                                kind == Kind::free ? " frees " : does,
                                element_name(allocation, static_cast<std::ptrdiff_t>(offset), 1)),
                           earlier);
}

void report_access_before_waiting(const Allocation& allocation, std::size_t offset, std::size_t size,
                                  bool store, const EarlierAccess& earlier) {
    const Issued& other = the_device().operations.running_at(earlier.stamp.time());
    const bool kernel = other.operation.kind == Kind::launch;
    error({Trace::here().line(),
           store ? "memory changed before waiting" : "result read before waiting",
           text("the host ", store ? "writes " : "reads ",
                element_name(allocation, static_cast<std::ptrdiff_t>(offset), size), ", which ",
                operation_name(other.operation), " may still be ", earlier.wrote ? "writing" : "reading"),
           kernel ? "a launch returns at once, while the kernel is still running. Wait for it first, with "
                    "cudaDeviceSynchronize()."
                  : "an asynchronous call returns before its work is done. Wait for it first, with "
                    "cudaStreamSynchronize().",
           {{other.where.line(), kernel ? "the kernel is launched here" : "it is started here"}}});
}

}  // namespace sim::detail
