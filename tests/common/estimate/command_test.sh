#!/usr/bin/env bash
# Usage: command_test.sh ROOT BUILD_FOLDER PART
# Asks for estimates as a user would, from a folder outside the course.
set -uo pipefail

root=$1 build=$2 part=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
ln -s "$build" "$scratch/default"
cd "$scratch" || exit 1

fail() {
    printf 'FAILED at line %s: %s\n' "${BASH_LINENO[-3]}" "$1"
    tail -n 60 out err
    exit 1
}

# steps EXIT_CODE ARGUMENTS...
steps() {
    STEPS_ROOT=$root STEPS_BUILD_DIR=$scratch timeout 900 "$build/bin/steps" "${@:2}" >out 2>err
    local status=$?
    ((status == $1)) || fail "the exit code is $status, not $1"
}

holds() { grep -qE -- "$2" "$1" || fail "$1 lacks '$2'"; }
lacks() { ! grep -qE -- "$2" "$1" || fail "$1 has '$2'"; }

# The simulator runs no more than a sample of a large launch that reads __activemask(), however short it is.
cat >ones.cu <<'PROGRAM'
#include <cstdlib>
__global__ void set(float4* x) { x[blockIdx.x * blockDim.x + threadIdx.x] = make_float4(1, 1, 1, __activemask()); }
int main(int, char** argv) {
    const int blocks = std::atoi(argv[1]);
    float4* x;
    cudaMallocManaged(&x, sizeof(float4) * 256 * blocks);
    set<<<blocks, 256>>>(x);
    cudaDeviceSynchronize();
    int wrong = std::atoi(argv[2]);
    for (int block = 0; block < blocks; block += 97) wrong += x[256 * block].x != 1;
    cudaFree(x);
    return wrong > 0;
}
PROGRAM

test_refusals() {
    steps 2 sim ones.cu --estimate a100x && holds err "no card 'a100x'.*h100"
    cp ones.cu no_card
    steps 2 sim ones.cu --estimate no_card && holds err 'does not describe a card'
    steps 2 bench --estimate no_card && holds err 'does not describe a card'
    steps 2 sim ones.cu --estimate --fast && holds err '--fast cannot go with --estimate'
    for option in --fast --gdb --keep-going --trace=out.svg; do
        steps 2 sim ones.cu --estimate h100 "$option" && holds err "${option%=*} cannot go with --estimate"
    done
    steps 2 bench 25 --estimate a100x && holds err "no card 'a100x'"
    steps 2 bench 25 --estimate --gpu
    steps 2 bench --estimate --from ones.cu
    steps 77 bench --estimate 13 && holds out 'has no estimate: the model knows no graphs'
    steps 77 bench --estimate cuda_graphs && holds out 'has no estimate: the model knows no graphs'
    steps 2 bench --estimate transpos && holds err "no card 'transpos'" && holds err 'Did you mean.*transpose'
    steps 77 profile 06 --record && holds err 'it has no benchmark'
}

test_sim() {
    cp "$root/common/calibrate/cards/h100.card" "my card"
    steps 0 sim ones.cu --estimate "my card" --counters counters.json -- 131072 0
    holds out 'not a measurement'
    holds out 'limit +memory'
    holds out 'ones.cu:2'
    holds out 'NOT VALID'
    holds err 'exit.* 1, perhaps because its results are not valid'
    holds counters.json '"estimated_ms": 0\.[12]'
    holds counters.json '"global_store_bytes": 536870912'
    holds counters.json '"limit": "memory"'

    # A launch that ran whole is no excuse for a failure.
    steps 1 sim --estimate ones.cu -- 2 1
    holds out 'limit +launch'
    lacks out 'NOT VALID'
}

test_bench() {
    steps 0 bench 24 --estimate --json run.json
    holds out '^Estimate for .* not a measurement'
    holds out '^24 +4096, naive .* fp32 peak'
    holds err 'the peer cublas is left out'
    lacks run.json 'cublas|"ms"'
    cp out first
    steps 0 bench --from run.json
    cmp first out || fail "--from shows another table"
}

test_handout() {
    local lesson=25_matmul_registers
    mkdir -p "lessons/$lesson" "tests/$lesson"
    cp "$root/tests/$lesson/solution_work.json" "tests/$lesson"
    "$build/bin/steps_apply_edit" "$root/tests/$lesson/wrong/sums_in_local_memory.edit" "lessons/$lesson" \
        "$root/solutions/$lesson/matmul.cu" || exit 1
    "$build/bin/estimate_as_student" "$build" "$scratch" $lesson >out 2>err || fail "there is no profile"
    holds out 'not a measurement'
    holds out '^ +Yours +Solution +What'
    holds out '[0-9] [MG] +- +loads and stores in local memory'
    holds out '% .* matmul.cu:[0-9]+$'
    awk '/estimated time/ { exit !($2 == "ms" && $4 == "ms" && $1 > 1.25 * $3) }' out ||
        fail "sums in local memory are not estimated to be slower"
}

"test_$part"
