add_lesson(
    TITLE "Choosing the next token"
    EXERCISE sampling.cu
    STARTER_FAILS "That is not chance"
    SIMULATE_FURTHER)
