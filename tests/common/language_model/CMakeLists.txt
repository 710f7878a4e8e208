# Lesson 38's program, as its users run it. real_model.py needs a download, so ../llm/real_model.sh starts it.
find_program(LANGUAGE_MODEL_PYTHON python3)

function(add_language_model_test name script program)
    set(missing "")
    if(NOT LANGUAGE_MODEL_PYTHON)
        set(missing "Python is not installed")
    elseif(NOT TARGET ${program} OR ("GPU" IN_LIST ARGN AND NOT STEPS_HAVE_CUDA))
        set(missing "the solution of lesson 38 cannot be built for this")
    endif()
    steps_add_test(language_model.${name} ${ARGN} SKIP "${missing}"
        COMMAND "${LANGUAGE_MODEL_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}" "$<TARGET_FILE:${program}>")
endfunction()

add_language_model_test(program.sim tiny_models.py 38_language_model_solution_sim)
add_language_model_test(program.gpu tiny_models.py 38_language_model_solution GPU)
add_language_model_test(transformers against_transformers.py 38_language_model_solution GPU)
