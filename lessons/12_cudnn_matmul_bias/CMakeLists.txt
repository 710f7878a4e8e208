add_lesson(
    TITLE "A fused graph with cuDNN"
    EXERCISE matmul_bias.cpp
    SOURCES graph.cpp fused.cpp unfused.cu problem.cpp
    HARDWARE gpu
    LIBRARIES cublas cudnn
    LIBRARY_KERNELS
    STARTER_FAILS "describe() returned no tensor for b")

# The slowest file of the course to compile. It only passes calls on to cuDNN, so more optimisation gains little.
if(NOT CMAKE_SCRIPT_MODE_FILE)
    set_source_files_properties(graph.cpp PROPERTIES COMPILE_OPTIONS -O1)
endif()
