// cudasim-compile [--fast|--estimate] COMPILER FLAGS... -o OBJECT -c SOURCE
// Stands in front of g++, as ccache does, and compiles a source for the simulator.
#include <iostream>

#include "compiler/compile.hpp"
#include "compiler/stand_ins.hpp"
#include "translator/source.hpp"

int main(int argc, char** argv) {
    try {
        using namespace sim::compiler;
        compile(with_stand_ins(parse_compilation({argv + 1, argv + argc})));
        return 0;
    } catch (const sim::compiler::ToolFailed& failure) {
        std::cerr << failure.output;
        return failure.status;
    } catch (const sim::translator::Diagnostic& diagnostic) {
        std::cerr << diagnostic.what() << '\n';
    } catch (const std::exception& error) {
        std::cerr << "cudasim-compile: " << error.what() << '\n';
    }
    return 1;
}
