# In a function called add_lesson(), sets lesson_KEYWORD for each of its arguments.
macro(_steps_parse_lesson_arguments)
    cmake_parse_arguments(PARSE_ARGV 0 lesson
        "STARTER_DOES_NOT_COMPILE;LIBRARY_KERNELS;SIMULATE_FURTHER"
        "TITLE;STARTER_FAILS;HARDWARE;NEEDS_SM;NO_SANITIZER;NO_ESTIMATE;PYTHON_PACKAGE;TORCH_LIBRARY"
        "EXERCISE;SOURCES;NEEDS;LIBRARIES;BENCH_LIBRARIES;LABELS;FAST_WITH")
endmacro()
