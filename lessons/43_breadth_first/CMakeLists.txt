add_lesson(
    TITLE "Breadth-first search"
    EXERCISE search.cu
    STARTER_FAILS "the work grows faster than the graph"
    SIMULATE_FURTHER
    NO_ESTIMATE "each level needs the whole result of the one before, and an estimate runs only a sample of the blocks")
