#pragma once

#include <filesystem>
#include <string>

namespace troupe::test {

/// A file of the project, and a program of this build.
std::string project_file(const std::string& path);
std::string program(const std::string& name);

/// A new, empty folder that is deleted afterwards.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    std::string path(const std::string& name = "") const { return (root_ / name).string(); }
    /// Gives the file's path.
    std::string write(const std::string& name, std::string_view bytes) const;

private:
    std::filesystem::path root_;
};

} // namespace troupe::test
