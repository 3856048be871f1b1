#pragma once

#include <functional>
#include <memory>
#include <string>

namespace troupe::detail {

/// If the process crashes, or is ended while stuck, it first writes to standard error which, after
/// `program` and before `hint`.
void say_on_crash(const std::string& program, const std::string& hint);

/// While it lives, Ctrl+C, SIGTERM and SIGHUP ask the game to quit. They still end one that does
/// not answer within two seconds, and so does a second Ctrl+C.
class QuitSignals {
public:
    virtual ~QuitSignals() = default;

    /// Whether one has come. Asking is the answer.
    virtual bool received() = 0;
};

/// `rescue` is called on another thread, before a game that has not quit is ended. One at a time.
std::unique_ptr<QuitSignals> catch_quit_signals(std::function<void()> rescue);

} // namespace troupe::detail
