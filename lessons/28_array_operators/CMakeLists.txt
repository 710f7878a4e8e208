add_lesson(
    TITLE "Array operators"
    EXERCISE multiply.cu multiply_test.cpp reduce.cu
    STARTER_FAILS "the CUDA backend has no multiply"
    SOURCES faults.cu
    NEEDS 27_strided_views
    SIMULATE_FURTHER)
