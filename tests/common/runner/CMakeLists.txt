# Stands in for NVIDIA's driver in runner_test, which links it: dlopen() then finds it already loaded.
add_library(made_up_driver SHARED EXCLUDE_FROM_ALL made_up_driver.cpp)
set_target_properties(made_up_driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1)

steps_add_unit_test(runner_test
    SOURCES bench_test.cpp calibrate_test.cpp check_test.cpp command_line_test.cpp course_test.cpp
        markdown_test.cpp output_test.cpp process_test.cpp suite_test.cpp verdict_test.cpp
    LIBRARIES steps_commands steps_suite made_up_driver)
if(TARGET runner_test)
    set_source_files_properties(calibrate_test.cpp PROPERTIES COMPILE_DEFINITIONS "COURSE_ROOT=\"${PROJECT_SOURCE_DIR}\"")
    # An RPATH, unlike a RUNPATH, wins over a real driver in LD_LIBRARY_PATH.
    target_link_options(runner_test PRIVATE LINKER:--disable-new-dtags)
endif()

steps_add_unit_test(ctest_report_test SOURCES ctest_report_test.cpp LIBRARIES steps_core)

steps_add_subdirectories("${CMAKE_CURRENT_SOURCE_DIR}")
