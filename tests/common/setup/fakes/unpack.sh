# shellcheck shell=bash
# Usage: unpack.sh PREFIX PACKAGE...: makes the files by which each Debian package is recognised.
declare -A files=(
    [libcli11-dev]="include/CLI/CLI.hpp"
    [libfmt-dev]="include/fmt/format.h"
    [nlohmann-json3-dev]="include/nlohmann/json.hpp"
    [libcmark-gfm-dev]="include/cmark-gfm.h"
    [libpugixml-dev]="include/pugixml.hpp"
    [libarchive-dev]="include/archive.h"
    [catch2]="include/catch2/catch.hpp"
    [libboost-context-dev]="include/boost/context/fiber.hpp lib/libboost_context.so"
    [libpng-dev]="include/png.h"
    [libjpeg-dev]="include/jpeglib.h"
    [libpcre2-dev]="include/pcre2.h"
)
# environment.yml leaves these out.
declare -A extra_files=(
    [libthrust-dev]="include/thrust/version.h"
    [cccl]="include/cccl/thrust/version.h"
    [libopenblas-dev]="lib/libopenblas.so"
    [openblas]="lib/libopenblas.so"
    [python3-dev]="python/Python.h"
    [python3-venv]="python/ensurepip"
    [python]="python/Python.h python/ensurepip"
    [numpy]="python/numpy"
    [pytest]="python/pytest"
    [nanobind]="python/nanobind"
    [scikit-build-core]="python/scikit_build_core"
)
declare -A programs=(
    [libopenmpi-dev]="mpicxx"
    [openmpi-bin]="mpiexec"
    [openmpi]="mpicxx mpiexec"
    [python3-pip]="python3"
    [pip]="python3"
    [python3-dev]="python3"
    [python3-venv]="python3"
    [python]="python3"
)
prefix=$1
shift
(($# > 0)) || set -- "${!files[@]}"
for package in "${@%%>=*}"; do
    for program in ${programs[$package]}; do
        mkdir -p "$prefix/bin"
        printf '#!%s\nPREFIX=%q exec bash %q "$@"\n' "$BASH" "$prefix" "$FAKES/$program.sh" >"$prefix/bin/$program"
        PATH=$REAL_PATH chmod +x "$prefix/bin/$program"
    done
    for file in ${files[$package]} ${extra_files[$package]}; do
        mkdir -p "$prefix/${file%/*}"
        touch "$prefix/$file"
    done
done
