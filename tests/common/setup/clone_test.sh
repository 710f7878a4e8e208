#!/usr/bin/env bash
# What a clone on Windows or macOS needs of the repository, and what the dev container's image installs.
# shellcheck source=tests/common/setup/machine.sh
source "$(dirname "${BASH_SOURCE[0]}")/machine.sh"

root=$(realpath "$here/../../..")
git -C "$root" ls-files --error-unmatch steps &>/dev/null || { echo "Skipped: the course is not in git" && exit 77; }

clone_as_on_windows() {
    git -C "$checkout" init --quiet
    git -C "$checkout" add --all
    git -C "$checkout" -c user.name=test -c user.email=test@example.org commit --quiet --no-gpg-sign --message course
    git clone --quiet --config core.autocrlf=true "$checkout" "$machine/$1"
    script=$machine/$1/steps steps list
}

test_a_clone_with_autocrlf_runs() {
    clone_as_on_windows without
    expect_in "$err" 'bash\r'
    cp "$root/.gitattributes" "$checkout"
    clone_as_on_windows with
    expect_runner_ran
}

test_every_name_can_be_checked_out_on_windows_and_macos() {
    local names
    names=$(git -C "$root" -c core.quotePath=false ls-files)
    expect_equal "$(grep -iE '[<>:"|?*\\]|[ .](/|$)|(^|/)(con|prn|aux|nul|com[0-9]|lpt[0-9])(\.|/|$)' <<<"$names")" ""
    expect_equal "$(sort -f <<<"$names" | uniq -di)" ""
    expect_equal "$(git -C "$root" ls-files --stage | grep ^120000)" "" # Windows turns a link into a text file.
}

test_the_image_gets_all_that_needs_no_gpu() {
    local name
    expect_in "$(<"$root/.devcontainer/Dockerfile")" "packages.sh apt_names_without_gpu"
    out=$(bash "$checkout/common/packages/packages.sh" apt_names_without_gpu)
    for name in g++ "${base_packages[@]}" catch2 libboost-context-dev libpng-dev libthrust-dev python3-dev; do
        expect_in "$out" "$name"
    done
    expect_not_in "$out" mpi
}

run_tests
