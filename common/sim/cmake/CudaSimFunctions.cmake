# cudasim_add_executable(NAME [FAST|ESTIMATE] [EXCLUDE_FROM_ALL] SOURCES...)
# cudasim_add_library(NAME OBJECT|STATIC [FAST|ESTIMATE] [EXCLUDE_FROM_ALL] SOURCES...)
#
# Both make an ordinary target whose .cu and .cpp sources run in the simulator. With FAST, or where CUDASIM_FAST is
# on, they run optimised and unchecked. With ESTIMATE, they count the work of each launch from a sample of its
# blocks. All such targets of one program must be of one kind.

option(CUDASIM_FAST "Build the simulator's programs for a fast run, in which nothing is checked" OFF)

function(cudasim_add_executable name)
    cmake_parse_arguments(arg "FAST;ESTIMATE" "" "" ${ARGN})
    _cudasim_wrap_sources(${name} arguments ${arg_UNPARSED_ARGUMENTS})
    add_executable(${name} ${arguments})
    _cudasim_watch(${name} ${arg_FAST} ${arg_ESTIMATE})
endfunction()

function(cudasim_add_library name)
    cmake_parse_arguments(arg "FAST;ESTIMATE" "" "" ${ARGN})
    _cudasim_wrap_sources(${name} arguments ${arg_UNPARSED_ARGUMENTS})
    add_library(${name} ${arguments})
    _cudasim_watch(${name} ${arg_FAST} ${arg_ESTIMATE})
endfunction()

# CMake gives a file one language in each folder, and the same .cu may go to nvcc there. So each source is
# compiled through a one-line file of its own, which can also depend on the simulator's compiler.
function(_cudasim_wrap_sources target result)
    if(NOT TARGET CudaSim::runtime)
        message(FATAL_ERROR "${target} cannot be built: ${CUDASIM_MISSING}")
    endif()
    get_target_property(compiler CudaSim::compile CUDASIM_PROGRAM)
    set(arguments)
    foreach(argument IN LISTS ARGN)
        if(argument MATCHES "\\.(cu|cpp|cc|cxx)$")
            get_filename_component(source "${argument}" ABSOLUTE)
            get_filename_component(name "${source}" NAME)
            list(LENGTH arguments position)
            set(argument "${CMAKE_CURRENT_BINARY_DIR}/${target}.sim/${position}/${name}.cpp")
            file(CONFIGURE OUTPUT "${argument}" CONTENT "#include \"@source@\"\n" @ONLY)
            set_source_files_properties("${argument}" PROPERTIES OBJECT_DEPENDS "${compiler};${source}")
        endif()
        list(APPEND arguments "${argument}")
    endforeach()
    set(${result} "${arguments}" PARENT_SCOPE)
endfunction()

function(_cudasim_watch target fast estimate)
    get_target_property(compiler CudaSim::compile CUDASIM_PROGRAM)
    if(estimate)
        list(APPEND compiler --estimate)
        target_link_libraries(${target} PUBLIC CudaSim::estimate)
    elseif(fast OR CUDASIM_FAST)
        list(APPEND compiler --fast)
        target_link_libraries(${target} PUBLIC CudaSim::fast)
    endif()
    set_target_properties(${target} PROPERTIES
        CXX_COMPILER_LAUNCHER "${compiler}"
        CXX_SCAN_FOR_MODULES OFF
        DISABLE_PRECOMPILE_HEADERS ON
        EXPORT_COMPILE_COMMANDS OFF)
    target_link_libraries(${target} PUBLIC CudaSim::runtime)
    add_dependencies(${target} CudaSim::compile)
endfunction()

# g++ searches CPATH, where `module load cuda` puts NVIDIA's headers, before a system folder such as ours. A
# folder that is also named by -idirafter loses that place, and comes last.
function(_cudasim_outrank_toolkits target scope)
    string(REPLACE ":" ";" folders "$ENV{CPATH}")
    foreach(folder IN LISTS folders)
        if(EXISTS "${folder}/cuda_runtime.h")
            target_compile_options(${target} ${scope} "$<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:CXX>:-idirafter${folder}>>")
        endif()
    endforeach()
endfunction()
