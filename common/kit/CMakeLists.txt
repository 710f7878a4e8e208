# The helper library of the lessons. Its core is only headers, so a compiler needs nothing but -I for include/.
#   kit_host  the headers, for code that needs no CUDA
#   kit       the headers and CUDA's runtime, for a GPU
#   kit_sim   the headers and the simulator's runtime
# The parts in the subfolders have sources, which call other libraries.

# Listing the headers makes each a target that can be named to `cmake --build`.
file(GLOB headers CONFIGURE_DEPENDS include/kit/*.hpp include/kit/*.cuh)

add_library(kit_host INTERFACE ${headers})
# SYSTEM marks these headers as helpers, so that the simulator's reports name the line that called them.
target_include_directories(kit_host SYSTEM INTERFACE include)
target_compile_features(kit_host INTERFACE cxx_std_17)

function(add_kit name runtime)
    add_library(${name} INTERFACE ${headers})
    target_link_libraries(${name} INTERFACE kit_host ${runtime} ${CMAKE_DL_LIBS}) # NVTX loads a profiler with dlopen
endfunction()

if(STEPS_HAVE_CUDA)
    add_kit(kit CUDA::cudart)
endif()
if(TARGET CudaSim::runtime)
    add_kit(kit_sim CudaSim::runtime)
endif()

add_subdirectory(options)
add_subdirectory(images)
add_subdirectory(libraries)
add_subdirectory(ranks)
