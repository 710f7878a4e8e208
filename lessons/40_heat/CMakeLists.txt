add_lesson(
    TITLE "Heat in a box"
    EXERCISE heat.cu
    STARTER_FAILS "data race"
    LIBRARIES images
    SIMULATE_FURTHER)
