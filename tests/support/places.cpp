#include "support/places.hpp"

#include "core/files.hpp"

#include <cstdlib>
#include <stdexcept>

namespace troupe::test {

std::string project_file(const std::string& path) { return TROUPE_ROOT "/" + path; }
std::string program(const std::string& name) { return TROUPE_BIN "/" + name; }

Folder::Folder() {
    std::string name = (std::filesystem::temp_directory_path() / "troupe-test-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("no temporary folder");
    root_ = name;
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
}

std::string Folder::write(const std::string& name, std::string_view bytes) const {
    write_file(root_ / name, bytes);
    return path(name);
}

} // namespace troupe::test
