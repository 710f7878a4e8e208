add_lesson(
    TITLE "A sparse matrix times a vector"
    EXERCISE sparse_matvec.cu
    STARTER_FAILS "one block makes"
    SOURCES matrices.cu
    BENCH_LIBRARIES cusparse
    SIMULATE_FURTHER
    NO_ESTIMATE "the matrix says where each load goes, and a sample of the blocks would leave most of it unmade")
