#include "mapped_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include <llm/error.hpp>

namespace llm {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

MappedFile::MappedFile(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) {
        throw Error(path, is_there(path) ? "this link leads to no file. Copy a model's folder with cp -rL"
                                         : "this file is missing");
    }
    if (!error && !fs::is_regular_file(status)) {
        throw Error(path, "this is not an ordinary file");
    }
    size_ = fs::file_size(path, error);
    if (size_ == 0) {
        throw Error(path, "this file is empty");
    }
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        throw Error(path, std::string("cannot read it: ") + std::strerror(errno));
    }
    start_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file, 0);
    const int cause = errno;
    close(file);
    if (start_ == MAP_FAILED) {
        throw Error(path, std::string("cannot map it into memory: ") + std::strerror(cause));
    }
    const std::string_view pointer = "version https://git-lfs";
    if (bytes().substr(0, pointer.size()) == pointer) {
        munmap(start_, size_);
        throw Error(path, "this is only a Git LFS pointer to the file. Run git lfs pull, or ./steps model");
    }
}

MappedFile::~MappedFile() {
    munmap(start_, size_);
}

void MappedFile::release_pages() const {
    madvise(start_, size_, MADV_DONTNEED);
}

}  // namespace llm
