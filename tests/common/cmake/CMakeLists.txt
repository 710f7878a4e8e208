steps_add_test(architectures_test COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/architectures_test.cmake")

# add_lesson(), the judge and `steps` together, on a tiny made-up course.
if(NOT TARGET steps OR NOT TARGET check_main)
    steps_add_test(course_test SKIP "the runner or Catch2 cannot be built here")
    return()
endif()

# The made-up course borrows these instead of compiling them again.
export(TARGETS check_main steps_apply_edit FILE prebuilt.cmake)

steps_add_unit_test(course_test SOURCES tiny_course.cpp command_test.cpp lesson_test.cpp LIBRARIES steps_core)
add_dependencies(course_test steps steps_judge steps_apply_edit)
target_include_directories(course_test PRIVATE ../runner)
target_compile_definitions(course_test PRIVATE
    REAL_ROOT="${PROJECT_SOURCE_DIR}" REAL_BUILD="${PROJECT_BINARY_DIR}" REAL_CXX="${CMAKE_CXX_COMPILER}"
    REAL_CMAKE="${CMAKE_COMMAND}" REAL_CATCH2="${Catch2_DIR}")
