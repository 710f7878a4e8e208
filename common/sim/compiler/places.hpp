// For an estimating run: ties the calls in device code to their statements in g++'s last dump of it.
#pragma once

#include <string>
#include <string_view>

namespace sim::compiler {

// Whether g++ calls this symbol only to tell of a basic block or an access.
bool is_watching_hook(std::string_view symbol);

// The assembly, which g++ has written with -dp, gains the dump of each function of device code, and a table
// in the section cudasim_places. Each row has three addresses: where a call returns to, its function's dump,
// and its statement there. Host code loses its hooks.
std::string with_places(std::string_view assembly, std::string_view dump);

}  // namespace sim::compiler
