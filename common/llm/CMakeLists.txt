# llm: reads a language model's folder, and turns text into tokens and back. It needs no CUDA. Without PCRE2 or
# nlohmann-json, the lessons that use it are left out.
find_package(nlohmann_json QUIET)
find_path(PCRE2_INCLUDE_DIR pcre2.h)
find_library(PCRE2_LIBRARY pcre2-8)
if(NOT nlohmann_json_FOUND)
    steps_library_missing(llm "nlohmann-json is not installed")
    return()
elseif(NOT PCRE2_INCLUDE_DIR OR NOT PCRE2_LIBRARY)
    steps_library_missing(llm "PCRE2 is not installed")
    return()
endif()

add_library(llm STATIC
    src/bpe.cpp src/chat.cpp src/config.cpp src/json.cpp src/mapped_file.cpp src/safetensors.cpp
    src/sentencepiece.cpp src/splitter.cpp src/tokenizer.cpp src/utf8.cpp src/weights.cpp)
target_include_directories(llm PUBLIC include)
target_include_directories(llm SYSTEM PRIVATE "${PCRE2_INCLUDE_DIR}")
target_link_libraries(llm PRIVATE nlohmann_json::nlohmann_json "${PCRE2_LIBRARY}")

add_executable(llm_check_config fetch/check_config.cpp)
target_link_libraries(llm_check_config PRIVATE llm)
