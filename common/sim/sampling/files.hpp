// What an estimating run reads from its environment, and what it writes.
#pragma once

#include <sim/work.hpp>

#include <fstream>

#include "state/memory/limits.hpp"

namespace sim::sampling {

// From CUDASIM_CARD, which has words such as multiprocessors=132.
detail::limits::Card card_asked_for();

// The file that CUDASIM_WORK names, if any. It is whole after each launch, however the program then ends.
class WorkFile {
public:
    WorkFile();
    void add(const LaunchWork& launch);

private:
    void append(const std::string& json);

    std::string path_;
    std::ofstream file_;
    bool is_empty_ = true;
};

}  // namespace sim::sampling
