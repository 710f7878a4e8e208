# What a lesson with NEEDS_SM 80 is compiled for, by what the course is compiled for.
cmake_policy(VERSION 3.22...3.31)
include("${CMAKE_CURRENT_LIST_DIR}/../../../common/cmake/raise_architectures.cmake")

function(expect course lesson)
    steps_raise_architectures(raised 80 ${course})
    if(NOT raised STREQUAL lesson)
        message(SEND_ERROR "'${course}' gives '${raised}', and should give '${lesson}'")
    endif()
endfunction()

expect(75 80)
expect(86 86)
expect(120 120)
expect("75-real;80;90a-real" "80;90a-real")
expect(all-major 80)
expect(native 80)
set(CMAKE_CUDA_ARCHITECTURES_NATIVE "75-real;89-real")
expect(native "80;89-real")
