#pragma once

#include <stdexcept>

namespace troupe {

/// Bad data or misuse. The message is one line that names the file and place, or the call.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace troupe
