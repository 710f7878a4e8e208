#!/usr/bin/env bash
# How the commands that copy and lay out find an instructor's own lessons.
# shellcheck source=tests/common/copies/support.sh
source "$(dirname "${BASH_SOURCE[0]}")/support.sh"

make_own_lesson() {
    mkdir -p "our é/lessons"
    printf '\xEF\xBB\xBF../our é \r\n\r\n' >"$course/own-lessons.txt"
    succeed "$course/steps" new 60_negate
}

# expect_stop TEXT
expect_stop() {
    run "$course/steps" handout copy
    expect_equal "$status" 1
    expect_in "$(tr -s ' \n' ' ' <<<"$err")" "$1"
    expect_no_files copy
}

test_they_are_laid_out_there_and_copied_among_the_others() {
    commit_course
    make_own_lesson
    expect_files "our é"/{lessons,solutions}/60_negate/negate.cu
    expect_no_files "$course/lessons/60_negate"
    succeed "$course/steps" init full
    succeed diff -r {"our é",full}/tests/60_negate
    succeed "$course/steps" handout copy
    succeed diff -r {"our é",copy}/lessons/60_negate
    expect_in "$(<copy/README.md)" "| [60 Negate](lessons/60_negate/README.md) |"
    expect_no_files copy/own-lessons.txt copy/solutions copy/tests/60_negate/wrong

    succeed "$course/steps" handout part --lessons 1
    expect_in "$err" "leaving out your own lesson 60_negate"
    run "$course/steps" new 60_other
    expect_equal "$status" 2
}

test_what_cannot_be_used_stops_the_handout() {
    make_own_lesson
    mkdir "our é/lessons/61_Bad"
    expect_stop "must be named like"
    mv "our é"/lessons/61_{Bad,bad}
    expect_stop "has no CMakeLists.txt"
    rmdir "our é/lessons/61_bad"
    mv "our é"/lessons/{60,01}_negate
    expect_stop "has the number of 01_one"
    mv "our é" moved
    expect_stop "names a folder that has no lessons/"
    put "$course/own-lessons.txt" ""
    expect_stop "must have one line"
}

test_a_lesson_that_is_linked_into_the_course_is_copied() {
    local home
    make_own_lesson
    rm "$course/own-lessons.txt"
    for home in lessons solutions tests; do
        ln -s "$scratch/our é/$home/60_negate" "$course/$home"
    done
    succeed "$course/steps" handout copy
    expect_files copy/lessons/60_negate/main.cu copy/tests/60_negate/check.cpp
}

# The course gains 31_ours and 32_negate, where an instructor already had 31_negate in the given folder.
share_a_number_in() {
    local home
    make_own_lesson
    for home in lessons solutions tests; do
        mv "our é/$home/60_negate" "$1/$home/31_negate"
    done
    for home in 31_ours 32_negate; do
        cp -r "$course"/lessons/{01_one,$home}
        cp -r "$course"/tests/{01_one,$home}
    done
    put "$course/lessons/newer.txt" "# A comment" $'31_ours\r' 32_negate

    succeed "$course/steps" handout to_31 --lessons 1-31
    expect_equal "$(cd to_31/lessons && echo */)" "01_one/ 31_negate/"
    succeed "$course/steps" handout by_words --lessons negate
    expect_equal "$(cd by_words/lessons && echo */)" "31_negate/"
    succeed "$course/steps" handout all --lessons 31-32,31_ours
    expect_equal "$(cd all/lessons && echo */)" "31_negate/ 31_ours/ 32_negate/"
    expect_files all/lessons/newer.txt

    echo "// TODO: one more thing" >>"$1/lessons/31_negate/negate.cu"
    succeed cmake -DLESSON=31 -P "$course/common/cmake/snapshot_starters.cmake"
    expect_in "$(<"$1/tests/31_negate/starter/negate.cu.shipped")" "one more thing"
    expect_equal "$(<"$course/tests/31_ours/starter/one.cu.shipped")" TODO
}

test_a_lesson_in_the_course_keeps_its_number() {
    share_a_number_in "$course"
}

test_a_lesson_outside_keeps_its_number() {
    share_a_number_in "our é"
    mv "our é"/lessons/31_{negate,ours}
    expect_stop "has the whole name of one of the course's"
}

# This course cannot be built, so no check can tell a starter from an answer.
test_a_changed_starter_stops_it_until_it_is_recorded() {
    make_own_lesson
    echo "// TODO: one more thing" >>"our é/lessons/60_negate/negate.cu"
    expect_stop "is stale"
    succeed bash -c "$(grep -- -DLESSON=60 <<<"$err")"
    succeed "$course/steps" handout copy
    expect_in "$(<copy/lessons/60_negate/negate.cu)" "one more thing"
    expect_in "$err" "one.cu cannot be checked here"
}

run_tests
