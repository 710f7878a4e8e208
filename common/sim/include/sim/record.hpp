// What a program did in the simulator, for tests that judge how a result was reached.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sim {

struct Shape {
    unsigned x = 1;
    unsigned y = 1;
    unsigned z = 1;

    [[nodiscard]] std::uint64_t count() const { return std::uint64_t{x} * y * z; }
};

// One kind of memory access. A request is one instruction, issued by the active lanes of one warp.
struct Traffic {
    std::uint64_t requests = 0;
    std::uint64_t lanes = 0;      // active lanes, summed over the requests
    std::uint64_t bytes = 0;      // what those lanes asked for
    std::uint64_t sectors = 0;    // global memory: the 32-byte sectors that the requests touched
    std::uint64_t conflicts = 0;  // shared memory: extra passes for bank conflicts; constant: for addresses

    Traffic& operator+=(const Traffic& other);
};

// The work of the tensor cores.
struct TensorWork {
    std::uint64_t products = 0;       // mma.sync and wmma::mma_sync, once for each warp
    std::uint64_t multiply_adds = 0;  // m * n * k of each
};

struct Counts {
    Traffic global_loads;
    Traffic global_stores;
    Traffic global_atomics;
    Traffic shared_loads;
    Traffic shared_stores;
    Traffic shared_atomics;
    Traffic constant_loads;
    Traffic matrix_loads;   // those of the shared loads that ldmatrix makes
    Traffic matrix_stores;  // those of the shared stores that stmatrix makes
    TensorWork tensor;

    Counts& operator+=(const Counts& other);
};

struct SourceLine {
    std::string file;  // empty if the program has no debug information there
    int line = 0;
};

struct LineCounts {
    SourceLine where;
    Counts counts;
};

// What each thread of a kernel takes, by nvcc's resource report.
struct Resources {
    int registers = 0;
    std::size_t stack_bytes = 0;  // its local memory: arrays that are not in registers, and spills
    std::size_t spill_bytes = 0;  // what the kernel's spill instructions store, each counted once
};

enum class Kind : std::uint8_t { launch, copy, memset, prefetch, event, host_function, allocate, free };
enum class Direction : std::uint8_t { host_to_host, host_to_device, device_to_host, device_to_device };

// One piece of work that was put into a stream.
struct Operation {
    Kind kind = Kind::launch;
    std::size_t id = 0;       // counts from 0 over the whole run
    int stream = 0;           // 0 is the default stream; the others are numbered as they are created
    bool from_graph = false;  // run by cudaGraphLaunch

    // Launches.
    std::string name;  // the kernel's, unqualified
    Shape grid;
    Shape block;
    bool cooperative = false;
    std::size_t shared_bytes = 0;        // static and dynamic, for one block
    std::optional<Resources> resources;  // only where CUDASIM_RESOURCES names a report on the kernel
    Counts counts;
    std::uint64_t storing_threads = 0;        // threads that wrote to global memory
    std::uint64_t most_stores_by_thread = 0;  // global stores of the busiest thread
    std::uint64_t barriers = 0;               // __syncthreads(), once for each block that passed it
    std::uint64_t warp_exchanges = 0;         // shuffles, votes and reductions, once for each warp
    std::uint64_t matrix_products = 0;        // the same as counts.tensor.products
    // Those mma.sync that ran while their block had an asynchronous copy that it had not yet waited for.
    std::uint64_t products_during_copies = 0;
    // A __shared__ variable that holds a tile for wmma, ldmatrix or stmatrix, and is not declared with the
    // alignment that this needs.
    const char* unaligned_tile = nullptr;

    // Copies, memsets, prefetches, and the allocations and frees of cudaMallocAsync and cudaFreeAsync.
    Direction direction = Direction::host_to_host;
    const void* source = nullptr;
    const void* destination = nullptr;
    std::size_t bytes = 0;
    bool pageable = false;  // one side is ordinary host memory, so the copy cannot overlap the host

    [[nodiscard]] std::uint64_t threads() const { return grid.count() * block.count(); }
};

// Managed memory moves in pages of 4096 bytes, on first use by the other side or by a prefetch.
struct Migration {
    std::uint64_t to_device_bytes = 0;
    std::uint64_t to_host_bytes = 0;
    std::uint64_t device_faults = 0;  // pages that a kernel had to wait for
    std::uint64_t host_faults = 0;    // pages that the host had to wait for
};

struct Record {
    std::vector<Operation> operations;           // in the order in which the host issued them
    std::map<std::string, std::uint64_t> calls;  // runtime API calls by name; <<<>>> is cudaLaunchKernel
    std::vector<std::string> ranges;             // NVTX ranges, in the order in which they were closed
    Migration migration;

    [[nodiscard]] std::vector<Operation> of_kind(Kind kind) const;
    [[nodiscard]] std::vector<Operation> launches() const { return of_kind(Kind::launch); }
    [[nodiscard]] std::vector<Operation> copies() const { return of_kind(Kind::copy); }
};

// Everything since the program began, or since clear_record().
Record record();
void clear_record();

// The line that issued an operation, and a launch's counts by the line that caused them.
SourceLine issued_at(const Operation& operation);
std::vector<LineCounts> counts_by_line(const Operation& launch);

// An error that the simulator reports. Warnings are not among them.
struct Mistake {
    std::string kind;  // as the report names it: "data race"
    SourceLine where;
    std::string text;
    bool shared_read_race =
        false;  // a read of shared memory races with a write, as where a barrier is missing
};

// Adds a listener, which hears of each mistake before its report is printed. It must not call CUDA.
void on_mistake(void (*listener)(const Mistake&));

// Whether streams, events or waiting make sure that `first` ends before `second` starts.
bool ordered(const Operation& first, const Operation& second);

// Whether the host has waited for everything that it issued.
bool host_has_waited();

// Device, managed and pinned allocations that have not been freed.
std::size_t live_allocations();

// Lets reports call an allocation by a name, such as "y".
void name_allocation(const void* pointer, const std::string& name);

// Makes the nth call from now (1 is the next) of a runtime function fail with a cudaError_t, as it might on
// a card. Shows whether a program checks its errors. For a launch, name cudaLaunchKernel.
void fail_call(const std::string& function, int nth, int error);

// Replaces the clock behind events: the next launches take these times, and nothing else takes any. Launches
// beyond the list take its last time. An empty list brings the host's clock back.
void script_launch_times(const std::vector<float>& milliseconds);

// Runs only the first `blocks` blocks of each later launch, which shows how one begins that is too large to
// run whole. Its shape is still checked and recorded. 0 runs them all again.
void run_first_blocks(std::uint64_t blocks);

// Whether the device has concurrent managed access. It has, unless this says otherwise; under WSL2 none has.
void set_concurrent_managed_access(bool supported);

}  // namespace sim
