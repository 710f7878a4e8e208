#include "grade/card_turn.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "core/build_lock.hpp"
#include "core/error.hpp"

namespace steps {

// With O_CLOEXEC, no student's program inherits the turn.
CardTurn::CardTurn(const fs::path& file)
    : descriptor_(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
    if (descriptor_ < 0) {
        throw Error(fmt::format("cannot write {}: {}", file.string(), std::strerror(errno)));
    }
    wait_for_lock(descriptor_, "");  // the worker whose turn it is shows the progress
}

CardTurn::~CardTurn() {
    close(descriptor_);
}

}  // namespace steps
