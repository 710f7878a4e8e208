# These make their own files. real_model.sh, which .ci/run starts, tests with a model from the hub.
find_package(nlohmann_json QUIET)
steps_add_unit_test(llm_test
    SOURCES folder.cpp model_test.cpp text_test.cpp
    LIBRARIES llm nlohmann_json::nlohmann_json)

if(TARGET llm)
    add_executable(llm_tokens real_model/tokens.cpp)
    target_link_libraries(llm_tokens PRIVATE llm)
endif()
