# The CPU simulator for CUDA. It stands alone: docs/simulator.md shows how another project uses it.
cmake_minimum_required(VERSION 3.22)
project(CudaSim VERSION 1.0 LANGUAGES CXX)

find_path(CUDASIM_BOOST_INCLUDE_DIR boost/context/detail/fcontext.hpp)
find_library(CUDASIM_BOOST_CONTEXT NAMES libboost_context.a boost_context)

set(missing "")
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 11)
    set(missing "the simulator needs g++ 11 or later")
elseif(NOT CUDASIM_BOOST_INCLUDE_DIR OR NOT CUDASIM_BOOST_CONTEXT)
    set(missing "the simulator needs Boost.Context (libboost-context-dev)")
endif()
set(CUDASIM_MISSING "${missing}" CACHE INTERNAL "Why the simulator cannot be built")
include(cmake/CudaSimFunctions.cmake)
if(missing AND PROJECT_IS_TOP_LEVEL)
    message(FATAL_ERROR "${missing}")
elseif(missing)
    set(CUDASIM_FOUND FALSE CACHE INTERNAL "Whether the simulator can be built")
    message(STATUS "Left out: ${missing}")
    return()
endif()
set(CUDASIM_FOUND TRUE CACHE INTERNAL "Whether the simulator can be built")

find_package(Threads REQUIRED)

# A student waits for the first build, and most of a small file's time goes into the library's headers and
# templates. So many files compile as one unit, which is optimised only as far as it sets the pace of a run,
# whatever the build type. Three units keep two cores busy.
function(cudasim_add_unit target name optimisation)
    set(sources ${ARGN})
    list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE includes)
    string(JOIN "" includes ${includes})
    set(whole "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
    file(CONFIGURE OUTPUT "${whole}" CONTENT "@includes@" @ONLY)
    set_source_files_properties("${whole}" PROPERTIES COMPILE_OPTIONS ${optimisation})
    target_sources(${target} PRIVATE "${whole}")

    # Never built: it tells editors and linters how each file compiles by itself.
    add_library(cudasim_${name}_files OBJECT EXCLUDE_FROM_ALL ${sources})
    foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_FEATURES)
        set_property(TARGET cudasim_${name}_files PROPERTY ${property} "$<TARGET_PROPERTY:${target},${property}>")
    endforeach()
endfunction()

file(GLOB translator_sources CONFIGURE_DEPENDS translator/*.cpp)
file(GLOB compiler_sources CONFIGURE_DEPENDS compiler/*.cpp)
file(GLOB_RECURSE cool_sources CONFIGURE_DEPENDS
    host/*.cpp state/*.cpp report/*.cpp engine/*.cpp intrinsics/*.cpp runtime/*.cpp)

# What runs for every step of a thread, and for every element that is touched.
file(GLOB hot_sources CONFIGURE_DEPENDS
    host/fiber.cpp host/heap.cpp state/memory/arena.cpp state/memory/shadow.cpp
    state/launch/counters.cpp state/launch/threads.cpp
    engine/races/copy_races.cpp engine/races/races.cpp engine/races/readers.cpp engine/scheduler/*.cpp
    engine/accesses/*_access.cpp engine/accesses/atomics.cpp engine/accesses/marked_copies.cpp
    engine/accesses/unset_locals.cpp engine/hooks/access_hooks.cpp intrinsics/warp_matrices.cpp)
list(REMOVE_ITEM cool_sources ${hot_sources})

# For the translator's tests.
add_library(cudasim_translator STATIC EXCLUDE_FROM_ALL)
target_include_directories(cudasim_translator PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_features(cudasim_translator PUBLIC cxx_std_17)
cudasim_add_unit(cudasim_translator translator -O1 ${translator_sources})

add_executable(cudasim_compile)
add_executable(CudaSim::compile ALIAS cudasim_compile)
target_include_directories(cudasim_compile PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_features(cudasim_compile PRIVATE cxx_std_17)
cudasim_add_unit(cudasim_compile compiler -Og ${translator_sources} ${compiler_sources})
target_compile_definitions(cudasim_compile PRIVATE CUDASIM_NM="${CMAKE_NM}" CUDASIM_OBJCOPY="${CMAKE_OBJCOPY}")
set_target_properties(cudasim_compile PROPERTIES
    OUTPUT_NAME cudasim-compile
    RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_CURRENT_BINARY_DIR}>"
    CUDASIM_PROGRAM "${CMAKE_CURRENT_BINARY_DIR}/cudasim-compile")

add_library(cudasim_runtime STATIC)
add_library(CudaSim::runtime ALIAS cudasim_runtime)
target_include_directories(cudasim_runtime PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(cudasim_runtime SYSTEM
    PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
    PRIVATE "${CUDASIM_BOOST_INCLUDE_DIR}")
target_compile_features(cudasim_runtime PUBLIC cxx_std_17)
target_compile_definitions(cudasim_runtime PRIVATE
    CUDASIM_ADDR2LINE="${CMAKE_ADDR2LINE}" CUDASIM_SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}/")
target_link_libraries(cudasim_runtime PRIVATE "$<BUILD_INTERFACE:${CUDASIM_BOOST_CONTEXT}>" Threads::Threads ${CMAKE_DL_LIBS})
target_compile_options(cudasim_runtime PRIVATE -g0 -fno-stack-protector -ffp-contract=off -fsigned-char)
cudasim_add_unit(cudasim_runtime cool -Og ${cool_sources})
cudasim_add_unit(cudasim_runtime hot -O2 ${hot_sources})
_cudasim_outrank_toolkits(cudasim_runtime PUBLIC)

# The engines of a fast run and of an estimating run. Each is built when a program first needs it.
function(cudasim_add_engine name folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_library(cudasim_${name} STATIC EXCLUDE_FROM_ALL)
    add_library(CudaSim::${name} ALIAS cudasim_${name})
    target_include_directories(cudasim_${name} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(cudasim_${name} PUBLIC cudasim_runtime)
    target_compile_options(cudasim_${name} PRIVATE -g0 -fno-stack-protector -ffp-contract=off -fsigned-char)
    cudasim_add_unit(cudasim_${name} ${folder} -O2 ${sources})
endfunction()

cudasim_add_engine(fast fast)
cudasim_add_engine(estimate sampling)
file(GLOB code_sources CONFIGURE_DEPENDS sampling/code/*.cpp)
cudasim_add_unit(cudasim_estimate sampling_code -Og ${code_sources})

option(CUDASIM_INSTALL "Let cmake --install install the simulator" ${PROJECT_IS_TOP_LEVEL})
if(CUDASIM_INSTALL)
    include(cmake/install.cmake)
endif()
