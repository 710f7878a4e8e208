add_lesson(
    TITLE "Smaller weights"
    EXERCISE quantised.cu
    SOURCES quantise.cpp
    STARTER_FAILS "global loads a weight"
    BENCH_LIBRARIES cublas
    SIMULATE_FURTHER)
