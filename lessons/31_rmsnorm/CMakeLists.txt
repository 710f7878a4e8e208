add_lesson(
    TITLE "Normalise a row in 16 bits"
    EXERCISE rmsnorm.cu
    STARTER_FAILS "Is a sum kept in a bf16?")
