#pragma once

#include <cstdio>
#include <fstream>
#include <string>

namespace troupe::bench {

/// In KiB. A program says it itself, since what its parent is told includes the parent's own.
inline void print_peak_memory() {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    status >> word;
    std::puts(word.c_str());
}

} // namespace troupe::bench
