add_lesson(
    TITLE "Tensor cores by hand"
    EXERCISE matmul.cu
    STARTER_FAILS "Does anything write this element?"
    NEEDS_SM 80
    BENCH_LIBRARIES cublas)
