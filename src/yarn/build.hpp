#pragma once

#include "yarn/program.hpp"

#include <troupe/core/error.hpp>
#include <troupe/yarn/script.hpp>

#include <set>

namespace troupe::yarn {

/// A program while it is being compiled, and what has been found wrong with it.
struct Build {
    /// A node that the source names, which may be in a file that is yet to be read.
    struct Mention {
        std::string title;
        Place place;
        /// The jump or detour, or `none` for a question about visits.
        Index instruction = none;
    };

    Program program;
    std::vector<Mention> mentions;
    std::vector<YarnFinding> findings;
    std::size_t faults = 0;
    std::set<Index> misread_files;
    /// The line that is being read.
    Place place;

    void fault(Place at, std::string words) {
        if (faults++ < max_yarn_findings)
            findings.push_back({program.files[at.file], at.line, std::move(words)});
    }
    void note(Place at, std::string words) {
        if (findings.size() < max_yarn_findings)
            findings.push_back({program.files[at.file], at.line, std::move(words), false});
    }
    /// Makes a fault of what `step` throws, so that compiling can go on. False if it threw.
    template <class Step>
    bool attempt(Place at, Step step) {
        try {
            step();
            return true;
        } catch (const Error& error) {
            fault(at, error.what());
            return false;
        }
    }
    bool has_given_up() const { return faults >= max_yarn_findings; }
    void throw_first_fault() const {
        for (const YarnFinding& finding : findings) {
            if (finding.is_fault) throw Error(finding.message());
        }
    }
};

/// Adds a file's nodes.
void parse_file(Build& build, const YarnFile& file);
/// Gives each variable and function a type, and sees that all uses agree.
void check_types(Build& build);
/// The program is fit to run only if there are no faults.
Build compile(std::span<const YarnFile> project);

} // namespace troupe::yarn
