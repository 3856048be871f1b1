#pragma once

#include <troupe/core/error.hpp>

#include <set>
#include <string>
#include <vector>

namespace troupe::formats {

/// What is wrong with a file (faults), and what is only worth knowing (notes).
class Findings {
public:
    /// A game needs only the first fault, and has it thrown. A check wants them all.
    enum class Mode : std::uint8_t { throw_first, collect };

    explicit Findings(Mode mode = Mode::throw_first) : mode_(mode) {}

    void fault(const std::string& text) {
        if (mode_ == Mode::throw_first) throw Error(text);
        ++fault_count_;
        if (seen_.insert(text).second) faults_.push_back(text);
    }
    void note(const std::string& text) {
        if (mode_ == Mode::collect && seen_.insert(text).second) notes_.push_back(text);
    }

    /// Reads one part of a file, so that a fault in it does not hide those in other parts.
    /// Returns whether it had none.
    template <class Read>
    bool attempt(Read read) {
        const std::size_t before = fault_count_;
        try {
            read();
        } catch (const Error& error) {
            fault(error.what());
        }
        return fault_count_ == before;
    }

    const std::vector<std::string>& faults() const { return faults_; }
    const std::vector<std::string>& notes() const { return notes_; }

private:
    Mode mode_;
    std::vector<std::string> faults_;
    std::vector<std::string> notes_;
    std::set<std::string> seen_;
    std::size_t fault_count_ = 0;
};

} // namespace troupe::formats
