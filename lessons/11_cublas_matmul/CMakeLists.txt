add_lesson(
    TITLE "A matrix product with cuBLAS"
    EXERCISE matmul.cpp
    SOURCES naive.cu problem.cpp
    HARDWARE gpu
    LIBRARIES cublas
    LIBRARY_KERNELS
    STARTER_FAILS "read as column-major")
