# The targets of a lesson with TORCH_LIBRARY. These functions read the lesson_* variables of add_lesson().
#
# As in python_lesson.cmake, each variant gets a folder, python/LESSON/VARIANT_gpu, and scripts in bin/ that start
# Python with it. The folder holds the shared library that PyTorch loads, and the variant's Python files.

# Sets Python_EXECUTABLE to the first Python that has PyTorch, and lesson_torch to PyTorch's folder; or else
# lesson_left_out. That Python may be another than the one with nanobind, since ./steps never installs PyTorch.
function(_steps_find_torch)
    if(NOT STEPS_HAVE_CUDA)
        set(lesson_left_out "${STEPS_CUDA_MISSING}" PARENT_SCOPE)
        return()
    endif()
    set(reason "Python is not installed")
    # Our last choice too, since the build also configures itself again, from any shell.
    foreach(candidate $ENV{STEPS_PYTHON} python3 ${STEPS_TORCH_PYTHON})
        execute_process(COMMAND "${candidate}" "${PROJECT_SOURCE_DIR}/common/packages/find_torch.py"
            RESULT_VARIABLE failed OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
        string(REPLACE "\n" ";" paths "${answer}")
        list(POP_FRONT paths first)
        if(NOT failed)
            set(STEPS_TORCH_PYTHON "${first}" CACHE INTERNAL "The Python that has PyTorch")
            set(Python_EXECUTABLE "${first}" PARENT_SCOPE)
            set(lesson_torch "${paths}" PARENT_SCOPE)
            return()
        elseif(first)
            set(reason "Python lacks ${first}")
            _steps_existing(installed ${paths})  # so that the build notices an installation
        endif()
    endforeach()
    set(lesson_left_out "it needs a GPU and PyTorch, and ${reason} (see docs/setup.md)" PARENT_SCOPE)
endfunction()

# main.py is copied too, since Python imports from a program's own folder first.
function(_steps_copy_python_files result folder destination)
    list(TRANSFORM lesson_EXERCISE PREPEND "${folder}/" OUTPUT_VARIABLE files)
    list(FILTER files INCLUDE REGEX "\\.py$")
    set(copies "")
    foreach(file IN LISTS files lesson_main)
        get_filename_component(name "${file}" NAME)
        add_custom_command(OUTPUT "${destination}/${name}" DEPENDS "${file}"
            COMMAND "${CMAKE_COMMAND}" -E copy "${file}" "${destination}/${name}" COMMENT "Copying ${name}" VERBATIM)
        list(APPEND copies "${destination}/${name}")
    endforeach()
    set(${result} "${copies}" PARENT_SCOPE)
endfunction()

function(_steps_add_torch_variant variant folder)
    set(exercise ${lesson}.${variant}.gpu)
    _steps_compile_variant(${variant} gpu "${folder}")
    set_target_properties(${exercise} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_STANDARD 20)
    target_include_directories(${exercise} SYSTEM PRIVATE "${lesson_torch}/include")
    target_compile_definitions(${exercise} PRIVATE USE_CUDA)

    _steps_earlier_variant(earlier ${variant})
    set(kernels ${lesson}.earlier_${earlier}.gpu)
    if(NOT TARGET ${kernels})
        return()
    endif()
    set(package ${exercise}.package)
    set(destination "${PROJECT_BINARY_DIR}/python/${lesson}/${variant}_gpu")
    _steps_copy_python_files(copies "${folder}" "${destination}")
    add_library(${package} MODULE EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${exercise}> $<TARGET_OBJECTS:${kernels}> ${copies})
    set_target_properties(${package} PROPERTIES
        OUTPUT_NAME ${lesson_TORCH_LIBRARY} LIBRARY_OUTPUT_DIRECTORY "${destination}" LINKER_LANGUAGE CXX
        LINK_DEPENDS "${copies}")
    target_link_libraries(${package} PRIVATE
        "${lesson_torch}/lib/libtorch_cpu.so" "${lesson_torch}/lib/libtorch_cuda.so" CUDA::cudart)
    if(lesson_check)
        _steps_add_launcher(${lesson}_check_${variant}_gpu ${variant} gpu
            "${PROJECT_SOURCE_DIR}/common/check/run_pytest.py" gpu ${lesson_check})
    endif()
endfunction()

function(_steps_add_torch_programs variant name bench)
    _steps_add_launcher(${name} ${variant} gpu "${PROJECT_BINARY_DIR}/python/${lesson}/${variant}_gpu/main.py")
    if(lesson_bench)
        _steps_add_launcher(${bench} ${variant} gpu "${lesson_bench}")
    endif()
endfunction()
