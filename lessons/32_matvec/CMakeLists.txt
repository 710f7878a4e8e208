add_lesson(
    TITLE "A matrix times a vector"
    EXERCISE matvec.cu
    STARTER_FAILS "do not read side by side"
    BENCH_LIBRARIES cublas)
