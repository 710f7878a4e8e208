add_lesson(
    TITLE "Tensor cores by hand"
    EXERCISE matmul.cu
    STARTER_FAILS "Does anything call mma_sync?"
    NEEDS_SM 80
    BENCH_LIBRARIES cublas)
