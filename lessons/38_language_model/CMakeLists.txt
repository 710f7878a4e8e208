add_lesson(
    TITLE "A language model"
    EXERCISE step.cu
    STARTER_FAILS "the position is 0 but should be 1"
    SOURCES model.cpp sequence.cpp generated.cpp writer.cpp talk.cpp prediction.cu
    NEEDS 31_rmsnorm 32_matvec 33_quantisation 36_kv_cache 37_sampling
    LIBRARIES llm options
    FAST_WITH --model --shape)
