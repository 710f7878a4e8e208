# Writes editor_recipe.txt, from which the runner makes the compile_commands.json at the course's root.
#
# CMake's own database will not do for an editor: clangd cannot read nvcc's flags, each release of it knows only
# some toolkits, and without a toolkit no .cu file is in there at all. So a .cu file is described as CUDA for
# clang, with the simulator's headers, which every machine has.
#
# Each line is a key, a space and a word: `compiler` starts a command, `flag` adds to it, and `file` uses it.

# clang would otherwise look for the C++ library of the newest g++, which need not be installed.
function(_steps_system_folder_flags result)
    set(flags "")
    foreach(folder IN LISTS CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
        if(folder MATCHES "/include/(.+/)?c\\+\\+(/|$)")
            list(APPEND flags -nostdinc++ "-isystem${folder}")
        elseif(NOT folder MATCHES "/lib(64)?/gcc/")
            list(APPEND flags "-idirafter${folder}")
        endif()
    endforeach()
    list(REMOVE_DUPLICATES flags)
    set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# Appends to `flags` each item of a target's property, with those that it inherits, after `option`.
# /usr/include must keep its place, which is after the C++ library.
macro(_steps_append_property_flags target property option)
    set(items "$<FILTER:$<TARGET_PROPERTY:${target},${property}>,EXCLUDE,^/usr/include(/[^/]+-linux-gnu)?/?$>")
    list(APPEND flags "$<$<BOOL:${items}>:${option}$<JOIN:${items},\nflag ${option}>>")
endmacro()

# The course's own folders come from its layout, since a lesson that is left out has no target to ask.
function(_steps_editor_flags result)
    file(GLOB folders "${PROJECT_SOURCE_DIR}/common/*/include" "${PROJECT_SOURCE_DIR}/common/*/*/include")
    list(REMOVE_ITEM folders "${PROJECT_SOURCE_DIR}/common/sim/include")
    foreach(name IN LISTS lesson_NEEDS lesson)
        steps_home_of(${name} home)
        list(PREPEND folders "${home}/lessons/${name}")
    endforeach()
    list(TRANSFORM folders PREPEND -I OUTPUT_VARIABLE flags)
    foreach(backend sim cpu gpu)
        if(TARGET ${lesson}.student.${backend})
            _steps_append_property_flags(${lesson}.student.${backend} INCLUDE_DIRECTORIES -isystem)
            _steps_append_property_flags(${lesson}.student.${backend} COMPILE_DEFINITIONS -D)
            break()
        endif()
    endforeach()
    _steps_system_folder_flags(system)
    set(${result} ${flags} ${system} -std=c++17 -Wall -Wno-unused PARENT_SCOPE)
endfunction()

# The simulator has no cuBLAS, and its headers do not mix with that library's. Further kernels may need nvcc too.
function(_steps_editor_kind file result)
    set(kind host)
    if(file MATCHES "\\.cuh?$")
        set(kind simulator)
        if(lesson_on_thrust)
            set(kind host)  # as for Thrust's host backend
        endif()
        if(STEPS_HAVE_CUDA AND EXISTS "${file}")
            file(STRINGS "${file}" includes REGEX "^#include <.*(cublas|cusparse|cudnn)")
            if(includes OR file MATCHES "/${lesson}/further/sm_90a/"
                    OR (file MATCHES "/${lesson}/further/" AND NOT lesson_SIMULATE_FURTHER))
                set(kind toolkit)
            endif()
        endif()
    endif()
    set(${result} ${kind} PARENT_SCOPE)
endfunction()

# Reads the lesson_* variables of add_lesson().
function(_steps_describe_to_editors)
    set(sim "${PROJECT_SOURCE_DIR}/common/sim")
    _steps_editor_flags(flags)
    set(host_flags -xc++ ${flags})
    if(NOT lesson_on_thrust)  # Thrust would take the simulator's headers for a toolkit's
        list(APPEND host_flags "-isystem${sim}/include")
    endif()
    # A path with no toolkit keeps clang from finding one that it does not know.
    set(simulator_flags -xcuda --cuda-host-only -nocudainc -nocudalib "--cuda-path=${sim}/editor"
        "-isystem${sim}/include" "-isystem${sim}/editor" -include "${sim}/editor/prelude.hpp" ${flags})
    list(FILTER flags EXCLUDE REGEX "\\.student\\.(sim|cpu),")
    set(toolkit_flags -xcuda --cuda-host-only -nocudalib "--cuda-path=${CUDAToolkit_BIN_DIR}/.."
        -Wno-unknown-cuda-version "-I${lesson_solution}/further" ${flags})
    if(STEPS_HAVE_CUDA)
        list(TRANSFORM CUDAToolkit_INCLUDE_DIRS APPEND /cccl OUTPUT_VARIABLE folders)
        list(TRANSFORM folders PREPEND -isystem)
        list(APPEND toolkit_flags ${folders})
    endif()

    # An exercise that is deleted for now is listed too.
    list(TRANSFORM lesson_EXERCISE PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" OUTPUT_VARIABLE exercises)
    file(GLOB_RECURSE files "${CMAKE_CURRENT_SOURCE_DIR}/*" "${lesson_solution}/*")
    list(APPEND files ${exercises})
    list(REMOVE_DUPLICATES files)
    list(FILTER files INCLUDE REGEX "\\.(cuh?|[ch]pp)$")
    foreach(file IN LISTS files)
        _steps_editor_kind("${file}" kind)
        string(APPEND ${kind}_files "file ${file}\n")
    endforeach()
    foreach(kind host simulator toolkit)
        if(${kind}_files)
            string(JOIN "\nflag " command "compiler clang++" ${${kind}_flags})
            set_property(GLOBAL APPEND_STRING PROPERTY steps_editor_recipe "${command}\n${${kind}_files}")
        endif()
    endforeach()
endfunction()

function(steps_write_editor_recipe)
    get_property(recipe GLOBAL PROPERTY steps_editor_recipe)
    file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/editor_recipe.txt" CONTENT "${recipe}"
        CONDITION "$<COMPILE_LANGUAGE:CXX>")
endfunction()
