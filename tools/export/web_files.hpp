#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>

namespace troupe::tool {

/// The program and the assets of a page, as web/loader.js takes them. Neither is ever held whole.
struct WebFiles {
    std::filesystem::path program;
    std::filesystem::path pack;
    /// Or else they lie beside it.
    bool are_in_page = true;

    /// As JSON.
    std::string list() const;
    /// The elements that hold them, if they are in the page.
    void write_parts(std::ostream& page) const;
};

} // namespace troupe::tool
