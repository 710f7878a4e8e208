add_lesson(
    TITLE "Attention"
    EXERCISE attention.cu
    SOURCES plain_attention.cu
    STARTER_FAILS "do not add up to 1"
    NEEDS_SM 80
    BENCH_LIBRARIES cublas
    SIMULATE_FURTHER)
