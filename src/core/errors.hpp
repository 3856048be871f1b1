#pragma once

#include <troupe/core/error.hpp>

#include <string>

namespace troupe {

/// What an exception says, whatever its type.
inline std::string message_of(const std::exception_ptr& exception) {
    try {
        std::rethrow_exception(exception);
    } catch (const std::bad_alloc&) {
        return "out of memory";
    } catch (const std::exception& error) {
        return error.what();
    } catch (...) {
        return "an exception that is not a std::exception";
    }
}

/// Runs `read`, and puts the place in front of any error that it throws.
template <class Read>
auto at_place(const std::string& place, Read read) {
    try {
        return read();
    } catch (const Error& error) {
        throw Error(place + ": " + error.what());
    }
}

} // namespace troupe
