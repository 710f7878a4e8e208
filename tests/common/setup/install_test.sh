#!/usr/bin/env bash
# What ./steps installs, with what, and what it says when it cannot.
# shellcheck source=tests/common/setup/machine.sh
source "$(dirname "${BASH_SOURCE[0]}")/machine.sh"

# expect_installs PACKAGES ARGUMENT...
expect_installs() {
    rm -rf "${machine:?}/usr" "$machine"/calls "$checkout"/build/setup/tried-*
    add_packages "${base_packages[@]}"
    : >"$machine/calls"
    steps "${@:2}"
    expect_runner_ran
    expect_equal "$(calls)" "${1:+apt-get install $1}"
    expect_in "$err" "$1"
}

test_each_command_installs_only_what_it_needs() {
    local simulator=libboost-context-dev images="libpng-dev libjpeg-dev"
    become_root
    add_fake apt-get
    cp "$here/../../../docs/plots/h100.json" "$machine/home/picture.json"
    cd "$machine/home"
    steps doctor # its exit code depends on the real machine's hardware
    expect_in "$out" "Not installed: Catch2"
    expect_equal "$(calls)" ""
    expect_installs "" test --help
    expect_installs "" run 1 --gpu
    expect_installs "" bench --json picture 1
    expect_installs "" bench --plots picture 1
    expect_installs "" bench --from picture.json
    expect_installs "$simulator" run 01 -- 8
    expect_installs "$simulator $images" run --solution 8
    expect_installs "$simulator $images" run "$checkout/lessons/08_picture/a.cu"
    expect_installs "$simulator $images" demo
    expect_installs "$images" bench --json out.json
    expect_installs "catch2 $simulator" check plain
    expect_installs "catch2 $simulator $images" check --all
    expect_installs "catch2 $simulator $images" test
}

test_matplotlib_is_installed_only_for_plots() {
    mkdir "$checkout/common/runner/plots"
    echo matplotlib==1 >"$checkout/common/runner/plots/requirements.txt"
    add_packages python
    become_root
    add_fake apt-get
    cd "$machine/home"
    cp "$here/../../../docs/plots/h100.json" .
    expect_calls "" bench --from h100.json
    expect_calls "pip install matplotlib==1" bench --from h100.json --plots pictures
    expect_calls "" bench --from h100.json --plots pictures
}

test_a_language_model_brings_pcre2_and_only_its_command_brings_the_hub() {
    add_lesson 09_talk "LIBRARIES llm"
    mkdir -p "$checkout/common/llm/fetch"
    echo huggingface_hub==1 >"$checkout/common/llm/fetch/requirements.txt"
    add_packages python catch2 libboost-context-dev libpng-dev libjpeg-dev
    become_root
    add_fake apt-get
    expect_calls "" run 1
    expect_calls "apt-get install libpcre2-dev" test
    expect_calls "pip install huggingface_hub==1" model
    expect_calls "" model
}

test_thrust_is_installed_when_its_lesson_is_first_needed() {
    add_lesson 09_algorithms "LIBRARIES thrust"
    add_packages catch2 libboost-context-dev
    become_root
    add_fake apt-get
    expect_calls "" run 1
    expect_calls "apt-get install libthrust-dev" run 9
    expect_calls "" check 9
}

test_wrong_usage_installs_nothing() {
    become_root
    add_fake apt-get
    steps check 99
    expect_equal "$status$(calls)" 2
    steps check 8 --fast
    expect_equal "$status$(calls)" 2
}

test_watch_installs_for_a_lesson_when_it_reaches_it() {
    become_root
    add_fake apt-get
    steps watch
    expect_runner_ran
    expect_equal "$(calls)" $'apt-get install catch2 libboost-context-dev\napt-get install libpng-dev libjpeg-dev'
}

test_the_runners_own_packages_come_first_and_again_when_one_goes() {
    become_root
    add_fake apt-get
    rm "$machine/usr/include/fmt/format.h"
    expect_calls $'apt-get install libfmt-dev\napt-get install libboost-context-dev' run 1
    rm "$machine/usr/include/fmt/format.h"
    echo "cut o" >"$checkout/build/runner/build.ninja"
    expect_calls "apt-get install libfmt-dev" run 1
}

test_without_root_or_terminal_it_lists_the_packages_and_stops() {
    add_fake apt-get
    steps test
    expect_equal "$status" 1
    expect_equal "$(calls)$out" ""
    expect_in "$err" "sudo apt-get install catch2 libboost-context-dev libpng-dev libjpeg-dev"
}

test_on_a_terminal_it_asks_first() {
    add_fake apt-get
    # shellcheck disable=SC2016  # For the fake to expand.
    add_tool sudo 'echo sudo >>"$MACHINE/calls"; [[ $1 == -v ]] || exec "$@"'
    steps_on_terminal n check 1
    expect_equal "$status$(calls)" 1
    steps_on_terminal y check 1
    expect_runner_ran
    expect_in "$(calls)" $'sudo\napt-get install catch2'
}

test_an_optional_package_is_tried_once_and_then_left_out() {
    become_root
    add_fake apt-get
    settings=(UNAVAILABLE=libjpeg)
    steps test
    expect_runner_ran
    expect_in "$err" "going on without libpng and libjpeg: this leaves out 08_picture"
    expect_not_in "$err" "01_plain"
    expect_not_in "$err" "without Boost.Context"

    : >"$machine/calls"
    steps test
    expect_runner_ran
    expect_in "$err" "leaves out 08_picture"
    expect_equal "$(calls)" ""

    add_packages libpng-dev libjpeg-dev
    steps test
    expect_equal "$err" ""
}

test_a_required_package_is_tried_again() {
    become_root
    add_fake apt-get
    settings=(UNAVAILABLE=catch2)
    steps check 1
    expect_equal "$status" 1
    expect_in "$err" "Unable to fetch"
    settings=()
    steps check 1
    expect_runner_ran
}

test_libraries_are_found_through_cmake_prefix_path_and_cpath() {
    bash "$here/fakes/unpack.sh" "$machine/my boost" libboost-context-dev
    bash "$here/fakes/unpack.sh" "$machine/catch" catch2
    settings=("CMAKE_PREFIX_PATH=/nowhere:$machine/my boost" "CPATH=$machine/catch/include")
    steps check 1
    expect_runner_ran
    expect_not_in "$err" "without"
}

test_boost_headers_alone_are_not_enough() {
    add_packages libboost-context-dev
    rm "$machine/usr/lib/libboost_context.so"
    steps run 1
    expect_runner_ran
    expect_in "$err" "going on without Boost.Context: there is no simulator"
}

test_conda_is_used_without_root_and_brings_its_compiler() {
    add_fake apt-get
    add_fake micromamba
    steps test
    expect_in "$err" "installing with micromamba into $checkout/.deps/env: gxx=13"
    steps test
    expect_runner_ran
    expect_in "$out" "compiler=$checkout/.deps/env/bin/g++"
    expect_equal "$(calls)" "micromamba create $checkout/.deps/env"
}

test_a_command_goes_on_in_the_environment_that_it_has_made() {
    add_fake micromamba
    steps run 1 -- "two words" ""
    expect_runner_ran
    expect_in "$out" "runner: [run] [1] [--] [two words] []"$'\n'"root=$checkout"$'\n'"folder=$PWD"$'\n'"compiler=$checkout/.deps"
}

test_half_a_conda_environment_is_made_again() {
    add_fake micromamba
    settings=(UNAVAILABLE=all)
    steps test
    expect_equal "$status" 1
    settings=()
    steps test
    expect_runner_ran
}

test_a_conda_environment_never_has_a_space_in_its_path() {
    add_fake micromamba
    steps test
    mv "$checkout" "$machine/my course"
    checkout="$machine/my course"
    steps test
    expect_runner_ran
    expect_in "$out" "compiler=$machine/home/.cache/cuda-steps/env-"
}

test_doctor_speaks_without_the_runner() {
    add_tool cmake 'echo cmake version 3.16.3'
    rm "$machine/usr/include/fmt/format.h"
    steps doctor
    expect_equal "$status" 1
    expect_in "$out" "missing  CMake 3.22 or later: sudo apt-get install cmake"
    expect_in "$out" "missing  fmt"
    expect_in "$out" "found    CLI11"
    expect_in "$out" "no nvcc"
}

run_tests
