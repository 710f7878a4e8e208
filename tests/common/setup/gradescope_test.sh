#!/usr/bin/env bash
# What make_zip.sh says about Gradescope's time limit, for a course of 30 empty lessons.
# shellcheck source=tests/common/setup/machine.sh
source "$(dirname "${BASH_SOURCE[0]}")/machine.sh"

make_zip() {
    mkdir -p "$checkout/docs/instructors" "$checkout"/lessons/{02..07}_more "$checkout"/lessons/{09..30}_more
    cp -r "$here/../../../docs/instructors/gradescope" "$checkout/docs/instructors"
    # shellcheck disable=SC2016  # The stand-in for `steps init` expands it.
    printf '#!/bin/sh\nmkdir "$2"\n' >"$checkout/steps"
    out=$("$checkout/docs/instructors/gradescope/make_zip.sh" "$1" "$machine/out.zip" 2>"$machine/err")
    err=$(<"$machine/err")
    [[ -s $machine/out.zip ]] || fail "there is no zip"
}

test_it_names_the_limit_to_set() {
    make_zip "1-9, 17"
    expect_in "$out" "20 minutes"
    make_zip 1-20
    expect_in "$out" "40 minutes"
    expect_equal "$err" ""
}

test_it_warns_of_more_lessons_than_fit() {
    make_zip all
    expect_in "$out" "40 minutes"
    expect_in "$err" "30 lessons may take 60 minutes"
}

run_tests
