#!/usr/bin/env bash
# Usage: expect.sh run SOURCE CORRECT [FAULTY]
#        expect.sh refuse SOURCE COMMAND...
# CORRECT must print "result ok" and raise no alarm. FAULTY, or COMMAND, must report the line of SOURCE that
# says "// FAULT: WORDS" and exit 1, or the one that says "// WARNING: WORDS" and go on. A line "// HINT: WORDS"
# gives words that the report must hold too.
set -uo pipefail

mode=$1 source=$2
shift 2

fail() {
    echo "FAILED: $1"
    exit 1
}

expect_clean() {
    local output
    output=$(timeout 120 "$1" 2>&1) || fail "the correct program exits $?: $output"
    [[ $(grep -v '^simulator: note: ' <<<"$output") == "result ok" ]] || fail "the correct program prints: $output"
}

expect_report() {
    [[ $(grep -nE '// (FAULT|WARNING): ' "$source") =~ ^([0-9]+):.*//\ ([A-Z]+):\ (.*)$ ]] || fail "no line is marked"
    local line=${BASH_REMATCH[1]} words=${BASH_REMATCH[3]} severity=error wanted_status=1 report status
    [[ ${BASH_REMATCH[2]} == FAULT ]] || severity=warning wanted_status=0

    # A small budget, so that an endless kernel does not take its half minute.
    report=$(CUDASIM_STEP_BUDGET=20000000 timeout 120 "$@" 2>&1 >/dev/null)
    status=$?
    echo "$report"
    local wanted="${source##*/}:$line: $severity: $words"
    [[ ${report%%$'\n'*} == *"$wanted"* ]] || fail "the report does not begin with '$wanted'"
    [[ $(grep -c '^  hint: ' <<<"$report") == 1 ]] || fail "the report should have one hint"
    [[ $report == *"$(sed -n 's|^// HINT: ||p' "$source")"* ]] || fail "the hint lacks the words that are marked"
    ((status == wanted_status)) || fail "the exit code is $status"
}

if [[ $mode == run ]]; then
    expect_clean "$1"
    shift
fi
(($# == 0)) || expect_report "$@"
