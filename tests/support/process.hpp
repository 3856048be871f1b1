#pragma once

#include "support/places.hpp"

#include <functional>
#include <vector>

namespace troupe::test {

struct Outcome {
    int status = 0; // 128 plus the signal, if one ended it
    std::string out;
    std::string err;
};

/// A program that runs beside the test. It has no display and no saves but those it is given.
class Process {
public:
    /// `environment` holds "NAME=value".
    explicit Process(const std::vector<std::string>& command,
                     const std::vector<std::string>& environment = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    Outcome wait();
    void signal(int number) const;
    std::string output_so_far() const;
    std::string errors_so_far() const;
    /// Waits for it to write that to standard error.
    bool says(const std::string& words) const;

private:
    Folder files_;
    int id_ = -1;
};

inline Outcome run(const std::vector<std::string>& command,
                   const std::vector<std::string>& environment = {}) {
    return Process(command, environment).wait();
}

/// The `troupe` command of this build.
Outcome run_troupe(std::vector<std::string> arguments);

/// Polls for something that another process is to bring about. False after half a minute.
bool eventually(const std::function<bool()>& condition);

} // namespace troupe::test
