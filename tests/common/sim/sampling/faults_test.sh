#!/usr/bin/env bash
# Usage: faults_test.sh FAULTS
set -uo pipefail

program=$1
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

expect() {
    local words=$1 output
    shift
    output=$("$@" 2>&1) && echo "FAILED: '$*' succeeds" && exit 1
    [[ $output == *"$words"* ]] || { echo "FAILED: '$*' prints: $output" && exit 1; }
}

expect "faults.cu:13: error: failed launch: the kernel store has crashed" "$program"
for figure in multiprocessors=0 multiprocessors=many multiprocessors= speed=1; do
    expect "CUDASIM_CARD has '$figure'" env CUDASIM_CARD=$figure "$program"
done
expect "cannot write $folder/none/work.json" env CUDASIM_WORK="$folder/none/work.json" "$program"
expect "which an estimating run does not have" env CUDASIM_TRACE="$folder/trace.svg" "$program"

ulimit -c 0
expect "" env CUDASIM_WORK="$folder/work.json" "$program" abort
[[ $(<"$folder/work.json") == '['*'"name": "store"'*'"global_bytes": 4'*'}'$'\n'']' ]] ||
    { echo "FAILED: abort() leaves no whole file" && exit 1; }
