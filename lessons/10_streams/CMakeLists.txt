add_lesson(
    TITLE "Copying while computing"
    EXERCISE pipeline.cu
    STARTER_FAILS "is pageable memory"
    SOURCES growth.cu
    NO_ESTIMATE "the model has no copies to and from the host, and no streams that overlap")
