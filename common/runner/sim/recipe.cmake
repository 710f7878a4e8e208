# Writes sim_recipe.txt, from which `steps sim` learns how to build a program without CMake. Each line is a key, a
# space and one word of that key's list.
if(NOT TARGET CudaSim::runtime)
    return()
endif()

set(recipe "")
function(add_to_recipe key)
    foreach(word IN LISTS ARGN)
        string(APPEND recipe "${key} ${word}\n")
    endforeach()
    set(recipe "${recipe}" PARENT_SCOPE)
endfunction()

separate_arguments(compile_flags UNIX_COMMAND "${CMAKE_CXX_FLAGS}")
separate_arguments(link_flags UNIX_COMMAND "${CMAKE_EXE_LINKER_FLAGS}")
add_to_recipe(launcher "$<TARGET_FILE:CudaSim::compile>")
add_to_recipe(compiler "${CMAKE_CXX_COMPILER}")
add_to_recipe(flags ${compile_flags})
add_to_recipe(targets cudasim_compile cudasim_runtime)
add_to_recipe(libraries "$<TARGET_FILE:CudaSim::runtime>" "${CUDASIM_BOOST_CONTEXT}" -pthread -ldl ${link_flags})

add_to_recipe(fast_targets cudasim_fast)
add_to_recipe(fast_libraries "$<TARGET_FILE:CudaSim::fast>")

add_to_recipe(estimate_targets cudasim_estimate)
add_to_recipe(estimate_libraries "$<TARGET_FILE:CudaSim::estimate>")

if(TARGET bench_estimate)
    add_to_recipe(bench_targets bench_estimate)
    add_to_recipe(bench_libraries "$<TARGET_FILE:bench_estimate>")
endif()

if(TARGET kit_images)
    add_to_recipe(kit_targets kit_images)
    add_to_recipe(kit_libraries "$<TARGET_FILE:kit_images>" ${PNG_LIBRARY_RELEASE} ${JPEG_LIBRARY_RELEASE})
endif()

file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/sim_recipe.txt" CONTENT "${recipe}")
