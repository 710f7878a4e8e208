// A file seen as memory. The system reads each page when it is first touched.
#pragma once

#include <filesystem>
#include <string_view>

namespace llm {

class MappedFile {
public:
    // Throws Error if the file is missing or empty, or is only Git's pointer to the real one.
    explicit MappedFile(const std::filesystem::path& path);
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    std::string_view bytes() const { return {static_cast<const char*>(start_), size_}; }

    // Stops counting the pages that were read as this program's memory. They can still be read again.
    void release_pages() const;

private:
    void* start_ = nullptr;
    std::size_t size_ = 0;
};

// True also of a link that leads nowhere, so that opening it can say so.
bool is_there(const std::filesystem::path& path);

}  // namespace llm
