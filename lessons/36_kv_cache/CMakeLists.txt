add_lesson(
    TITLE "A cache of keys and values"
    EXERCISE kv_cache.cu
    STARTER_FAILS "Is each pair turned"
    SIMULATE_FURTHER)
