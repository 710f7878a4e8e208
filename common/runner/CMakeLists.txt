# ./steps builds this folder as a project of its own, so that a broken CUDA set-up cannot stop `doctor`.
# The course adds it too, for the judge that its tests call.
cmake_minimum_required(VERSION 3.22...3.31)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    project(StepsRunner LANGUAGES CXX)
    set(CMAKE_CXX_STANDARD 17)
    set(CMAKE_CXX_EXTENSIONS OFF)
    add_compile_options(-Wall -Wextra)
    add_link_options(LINKER:--allow-shlib-undefined)  # for conda's libraries: see compiler_settings.cmake
    set(alone TRUE)
    set(how REQUIRED)
else()
    set(alone FALSE)
    set(how QUIET)
endif()

find_package(fmt ${how})
find_package(nlohmann_json ${how})
find_package(CLI11 ${how})
find_package(pugixml ${how})
find_package(LibArchive ${how})
find_package(Threads REQUIRED)
# Debian ships no CMake package for cmark-gfm.
find_path(CMARK_INCLUDE_DIR cmark-gfm.h)
find_library(CMARK_LIBRARY cmark-gfm)
if(alone AND (NOT CMARK_INCLUDE_DIR OR NOT CMARK_LIBRARY))
    message(FATAL_ERROR "cmark-gfm is not installed. On Debian and Ubuntu it is libcmark-gfm-dev.")
elseif(NOT fmt_FOUND OR NOT nlohmann_json_FOUND OR NOT pugixml_FOUND OR NOT LibArchive_FOUND
       OR NOT CMARK_INCLUDE_DIR OR NOT CMARK_LIBRARY)
    return()
endif()

# The runner waits for other programs, so its own speed does not matter. How soon a fresh clone has it does.
add_compile_options(-O0)

add_library(steps_libraries INTERFACE)
target_include_directories(steps_libraries INTERFACE .)
# For <sim/work.hpp>. It comes last, since the simulator's <cuda.h> must not hide the toolkit's from a test that links us.
target_compile_options(steps_libraries INTERFACE "-idirafter${CMAKE_CURRENT_SOURCE_DIR}/../sim/include")
target_include_directories(steps_libraries SYSTEM INTERFACE "${CMARK_INCLUDE_DIR}")
target_link_libraries(steps_libraries INTERFACE
    fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml LibArchive::LibArchive "${CMARK_LIBRARY}"
    ${CMAKE_DL_LIBS} ${CMAKE_THREAD_LIBS_INIT})
# iconv is part of glibc, but conda may put GNU libiconv's header in front of glibc's.
find_library(ICONV_LIBRARY iconv)
target_link_libraries(steps_libraries INTERFACE "$<$<BOOL:${ICONV_LIBRARY}>:${ICONV_LIBRARY}>")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
set(suite_sources ${sources})
list(FILTER suite_sources INCLUDE REGEX "^suite/")
list(FILTER sources EXCLUDE REGEX "^(programs|suite)/")
set(common_headers
    <algorithm> <chrono> <filesystem> <fstream> <functional> <map> <optional> <set> <string> <vector> <fmt/format.h>)

# Most of a file's time goes to templates that its neighbours use too. So each folder compiles as one unit, and so do
# all files that use JSON. Within a unit, no two files may give a private thing the same name.
function(compile_in_units target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()
foreach(source IN LISTS sources suite_sources)
    file(STRINGS "${source}" uses_json REGEX "^#include <nlohmann/json.hpp>")
    string(REGEX REPLACE "/.*" "" group "${source}")
    if(uses_json)
        set(group json)
    endif()
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
endforeach()
# This long unit starts at once, without waiting for the common headers.
set_source_files_properties(commands/command_line.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)

if(alone)
    add_executable(steps programs/steps.cpp ${sources})
    target_link_libraries(steps PRIVATE steps_libraries CLI11::CLI11)
    target_precompile_headers(steps PRIVATE ${common_headers})
    compile_in_units(steps)
    return()
endif()

# Never built: it tells editors and linters how each file compiles by itself.
add_library(steps_files OBJECT EXCLUDE_FROM_ALL ${sources} ${suite_sources})
target_link_libraries(steps_files PRIVATE steps_libraries $<TARGET_NAME_IF_EXISTS:CLI11::CLI11>)

# The judge needs only the lowest layers.
set(core_sources ${sources})
list(FILTER core_sources INCLUDE REGEX "^(checking|course|markdown|system)/")
add_library(steps_core STATIC ${core_sources})
target_link_libraries(steps_core PUBLIC steps_libraries)
target_precompile_headers(steps_core PRIVATE ${common_headers})
compile_in_units(steps_core)

if(CLI11_FOUND)
    list(REMOVE_ITEM sources ${core_sources})
    add_library(steps_commands STATIC ${sources})
    target_link_libraries(steps_commands PUBLIC steps_core PRIVATE CLI11::CLI11)
    target_precompile_headers(steps_commands REUSE_FROM steps_core)
    compile_in_units(steps_commands)
    add_executable(steps programs/steps.cpp)
    target_link_libraries(steps PRIVATE steps_commands)
endif()

include(sim/recipe.cmake)

add_library(steps_suite STATIC ${suite_sources})
target_link_libraries(steps_suite PUBLIC steps_core)
target_precompile_headers(steps_suite REUSE_FROM steps_core)
compile_in_units(steps_suite)
foreach(program judge apply_edit)
    add_executable(steps_${program} programs/${program}.cpp)
    target_link_libraries(steps_${program} PRIVATE steps_suite)
endforeach()
