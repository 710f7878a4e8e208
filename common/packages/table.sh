# shellcheck shell=bash
# Every package that the course uses. The runner asks for them by name: see common/runner/packages/need.cpp.
#   test    the command that succeeds if it is installed
#   apt     its names on Debian 12, Ubuntu 22.04 and Ubuntu 24.04
#   conda   its names on conda-forge, if environment.yml leaves it out
#   by      the command that installs it in place of apt and conda, once the package `after` is there
#   pip     what that command gives to pip: names, which are the same on conda-forge, or a file of them
#   beside  the library of NVIDIA's without which it is of no use
#   see     where to read how to add it by hand, if apt alone cannot
declare -A table
names=()

# package NAME TITLE COLUMN=VALUE...
package() {
    local cell
    names+=("$1")
    for cell in "title=$2" "${@:3}"; do
        table[$1.${cell%%=*}]=${cell#*=}
    done
}

package compiler "g++ 11 or later" apt=g++ test="compiler_agrees '__GNUC__ >= 11 || defined(__clang__)'"
package cmake "CMake 3.22 or later" apt=cmake test=has_cmake
package ninja Ninja apt=ninja-build test="command -v ninja"
package cli11 CLI11 apt=libcli11-dev test="has_header CLI/CLI.hpp"
package fmt fmt apt=libfmt-dev test="has_header fmt/format.h"
package json nlohmann-json apt=nlohmann-json3-dev test="has_header nlohmann/json.hpp"
package markdown cmark-gfm apt=libcmark-gfm-dev test="has_header cmark-gfm.h"
package xml pugixml apt=libpugixml-dev test="has_header pugixml.hpp"
package archive libarchive apt=libarchive-dev test="has_header archive.h"
package catch2 Catch2 apt=catch2 test="has_header catch2/catch.hpp || has_header catch2/catch_all.hpp"
package simulator Boost.Context apt=libboost-context-dev \
    test="has_header boost/context/fiber.hpp && has_library boost_context"
package images "libpng and libjpeg" apt="libpng-dev libjpeg-dev" test="has_header png.h && has_header jpeglib.h"
package llm PCRE2 apt=libpcre2-dev test="has_header pcre2.h"
package thrust Thrust apt=libthrust-dev conda=cccl \
    test="has_header thrust/version.h || has_header cccl/thrust/version.h || ask_cmake find_nvcc"
package blas OpenBLAS apt=libopenblas-dev conda=openblas test="has_library openblas"
package python "Python (headers, NumPy, pytest, nanobind)" test=python_with see="Python in docs/setup.md" \
    after=python_base by=add_to_python pip="numpy pytest nanobind>=2.10"
package mpi MPI apt="libopenmpi-dev openmpi-bin" conda=openmpi test=has_mpi beside=nccl
package frontend cudnn-frontend test=has_frontend see="Libraries in docs/setup.md" \
    after=pip by=fetch_frontend beside=cudnn

# shellcheck disable=SC2034  # packages.sh reads it.
shown_by_doctor=("${names[@]}")

package cudnn cuDNN test="toolkit_has cudnn"
package nccl NCCL test="toolkit_has nccl"
package pip pip apt=python3-pip conda=pip test="python3 -m pip --version"
package venv "Python 3.10 or later, with venv or pip" apt=python3-venv conda="python pip" test=can_make_venv
# conda's Python hides the one that we had, so it must get the lessons' packages as well.
package python_base "Python with its headers" apt="python3-dev python3-venv" conda="python pip ${table[python.pip]}" \
    test="can_make_venv && has_python_headers"
package packaging scikit-build-core test="python_with scikit_build_core" see="Python in docs/setup.md" \
    after=python_base by=add_to_python pip="scikit-build-core mypy"
package site "MkDocs Material" test="venv_has site site" see=docs/site.md \
    after=venv by="add_to_venv site" pip=common/site/requirements.txt
package site_tests "the packages that test the site" test="venv_has site site_tests" see=docs/site.md \
    after=venv by="add_to_venv site" pip=tests/common/site/requirements.txt
package plots matplotlib test="venv_has plots plots" see=docs/setup.md \
    after=venv by="add_to_venv plots" pip=common/runner/plots/requirements.txt
package hub huggingface_hub test="venv_has hub hub" see=docs/models.md \
    after=venv by="add_to_venv hub" pip=common/llm/fetch/requirements.txt
package hub_tests tokenizers test="venv_has hub hub_tests" see=docs/models.md \
    after=venv by="add_to_venv hub" pip=tests/common/llm/real_model/requirements.txt
