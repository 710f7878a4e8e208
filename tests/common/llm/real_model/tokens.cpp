// Usage: llm_tokens FOLDER
// Answers each line of its input with a line, for test_tokens.py. Text travels as the numbers of its bytes.
//   encode|plain|opening|question BYTE...   closing   ->  TOKEN...
//   decode TOKEN...                                   ->  BYTE...
#include <iostream>
#include <iterator>
#include <sstream>

#include <llm/chat.hpp>
#include <llm/config.hpp>

namespace {

std::vector<int> decode(const llm::Tokenizer& tokenizer, const std::vector<int>& tokens) {
    llm::Detokenizer detokenizer(tokenizer);
    std::string text;
    for (const int token : tokens) {
        text += detokenizer.add(token);
    }
    text += detokenizer.finish();
    const std::vector<unsigned char> bytes(text.begin(), text.end());
    return {bytes.begin(), bytes.end()};
}

std::vector<int> answer(const char* folder, const llm::Tokenizer& tokenizer, const std::string& verb,
                        const std::vector<int>& numbers) {
    if (verb == "decode") {
        return decode(tokenizer, numbers);
    }
    const std::string text(numbers.begin(), numbers.end());
    if (verb == "encode" || verb == "plain") {
        return verb == "encode" ? tokenizer.encode(text) : tokenizer.encode_plain(text);
    }
    const llm::ChatTemplate chat(folder, tokenizer);
    return verb == "opening" ? chat.opening(text) : verb == "question" ? chat.question(text) : chat.closing();
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::cerr << "Usage: llm_tokens FOLDER\n";
        return 2;
    }
    const llm::Tokenizer tokenizer(argv[1], llm::read_config(argv[1]).vocabulary);
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        std::string verb;
        words >> verb;
        const std::vector<int> numbers(std::istream_iterator<int>(words), {});
        for (const int number : answer(argv[1], tokenizer, verb, numbers)) {
            std::cout << number << ' ';
        }
        std::cout << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
