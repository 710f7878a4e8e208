# A lesson that has thrust in LIBRARIES. The simulator does not run Thrust, so its backends are gpu and cpu. For
# cpu, g++ compiles its .cu files with Thrust's own host backend. This reads the lesson_* variables of add_lesson().

# Sets `result` to the sources that follow, with a C++ file in the place of each .cu file. A file's language is the
# same for all targets, so that one includes it, after the hooks by which a check sees the algorithms.
function(_steps_wrap_for_thrust target result)
    set(sources "")
    foreach(source IN LISTS ARGN)
        if(source MATCHES "\\.cu$")
            get_filename_component(original "${source}" ABSOLUTE)
            get_filename_component(name "${source}" NAME)
            set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}/${name}.cpp")
            set(hooks "${PROJECT_SOURCE_DIR}/common/check/include/check/thrust_hooks.hpp")
            file(CONFIGURE OUTPUT "${source}" CONTENT "#include \"@hooks@\"\n#include \"@original@\"\n" @ONLY)
            set_property(SOURCE "${source}" PROPERTY OBJECT_DEPENDS "${original}")
        endif()
        list(APPEND sources "${source}")
    endforeach()
    set(${result} "${sources}" PARENT_SCOPE)
endfunction()
