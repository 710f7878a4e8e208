// Usage: llm_check_config FOLDER
// Fails, and prints why, if the library refuses the config.json there. fetch.py asks before it fetches
// weights.
#include <cstdlib>
#include <iostream>

#include <llm/config.hpp>

int main(int argc, char** argv) {
    try {
        llm::read_config(argc == 2 ? argv[1] : "");
    } catch (const std::exception& error) {
        std::cout << error.what() << '\n';
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
