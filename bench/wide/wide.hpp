#pragma once

#include "bench.hpp"

#include <optional>

// Every public feature, through the calls that a game makes, beside the nearest tuned case.
namespace troupe::bench {

/// Something to time, all set up. One call handles `items` bodies, sprites, lookups or the like.
struct Job {
    std::function<void()> call;
    double items = 1;
};

struct Subject {
    std::string name;
    std::function<Job(int size)> make;
};

struct WideCase {
    Subject feature;
    /// Made at the same size.
    Subject against;
    /// A usual size. It is also timed at ten times that.
    int size = 1000;
    /// The multiple that it should stay within.
    std::optional<double> goal{};
    int calls = 40;
};

using WideCases = std::vector<WideCase>;

/// Each file of cases has one of these, with a function that gives them.
struct WideTopic {
    WideTopic(std::string title, WideCases (*cases)());
};

} // namespace troupe::bench
