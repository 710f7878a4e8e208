steps_add_unit_test(estimate_model_test SOURCES card_test.cpp model_test.cpp words_test.cpp LIBRARIES steps_commands)
if(TARGET estimate_model_test)
    target_compile_definitions(estimate_model_test PRIVATE "COURSE_ROOT=\"${PROJECT_SOURCE_DIR}\"")
endif()

steps_add_test(estimate.calibrate GPU COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/calibrate_test.sh"
    "${PROJECT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}/common/calibrate/cards/h100.card")
