#pragma once

#include "net/siphash.hpp"
#include "platform/desktop/disk.hpp"

#include <functional>
#include <optional>

namespace troupe::detail::net {

/// The secret in the first of a folder's files seat-0, seat-1... that no other has locked. So a
/// game that is started again has the one that it had, and two that run at once have one each.
class SeatSecret {
public:
    /// It is only random if no such file can be had.
    explicit SeatSecret(const std::function<std::filesystem::path()>& folder);

    const Secret& value() const { return secret_; }

private:
    void take_file(const std::filesystem::path& folder);

    Secret secret_ = random_secret();
    std::optional<disk::FileLock> lock_;
};

} // namespace troupe::detail::net
