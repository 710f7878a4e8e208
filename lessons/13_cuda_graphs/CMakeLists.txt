add_lesson(
    TITLE "CUDA Graphs"
    EXERCISE graph.cu
    STARTER_FAILS "capture() ran the work"
    SOURCES jobs.cu
    NO_ESTIMATE "the model knows no graphs, and nothing of the host's time to launch")
