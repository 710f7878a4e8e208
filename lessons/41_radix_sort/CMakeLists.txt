add_lesson(
    TITLE "A radix sort"
    EXERCISE sort.cu
    STARTER_FAILS "the digits are not in order"
    NEEDS 22_scan
    SIMULATE_FURTHER)
