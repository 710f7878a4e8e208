# The benchmark harness.
#   bench_harness    bench_core and main(), for tests/NN_name/bench.cu
#   bench_core       timing, sizes, data, peers and results
#   bench_core_sim   the same sources on the simulator, whose scripted clock lets the tests hold the timing
#   bench_estimate   the harness of `./steps bench --estimate`, which times nothing
add_subdirectory(profiler)

find_package(nlohmann_json QUIET)
if(NOT nlohmann_json_FOUND)
    message(STATUS "Building without benchmarks: nlohmann-json is not installed")
    return()
endif()

function(add_bench_core name kit)
    add_library(${name} STATIC EXCLUDE_FROM_ALL
        src/copy_peer.cpp src/coprocess.cpp src/data.cpp src/results.cpp src/sizes.cpp src/suite.cpp src/torch.cpp)
    target_compile_definitions(${name} PRIVATE "BENCH_TORCH_PEER=\"${CMAKE_CURRENT_SOURCE_DIR}/torch_peer.py\"")
    target_include_directories(${name} PUBLIC include)
    target_link_libraries(${name} PUBLIC ${kit} PRIVATE nlohmann_json::nlohmann_json)
endfunction()

if(TARGET kit)
    add_bench_core(bench_core kit)
    add_library(bench_harness STATIC EXCLUDE_FROM_ALL src/main.cpp)
    target_link_libraries(bench_harness PUBLIC bench_core)
endif()
if(TARGET kit_sim)
    add_bench_core(bench_core_sim kit_sim)
    add_library(bench_estimate STATIC EXCLUDE_FROM_ALL src/data.cpp src/estimate.cpp src/sizes.cpp)
    target_include_directories(bench_estimate PRIVATE include)
    target_link_libraries(bench_estimate PRIVATE kit_sim nlohmann_json::nlohmann_json)
    target_compile_options(bench_estimate PRIVATE -O0)  # a student waits for it, and it does next to nothing
endif()
