#pragma once

#include "support/process.hpp"

#include <troupe/gfx/image.hpp>

#include <optional>

namespace troupe::test {

/// A real X server and window manager of the test's own, 1280x800.
class Desktop {
public:
    Desktop();

    std::string display() const { return "DISPLAY=:" + number_; }
    /// Starts a game in a window on it.
    Process start(const std::vector<std::string>& command,
                  std::vector<std::string> environment = {}) const;
    /// Waits for the window with that title, and gives it the focus.
    bool focus(const std::string& title) const;
    /// Runs xdotool, and gives what it prints.
    std::string xdotool(std::vector<std::string> arguments) const;
    Image screen() const;

private:
    Process server_;
    std::string number_;
    std::optional<Process> manager_;
};

} // namespace troupe::test
