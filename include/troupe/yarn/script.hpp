#pragma once

#include <troupe/context/plain_value.hpp>

#include <memory>
#include <span>
#include <string>
#include <vector>

// Scripts in Yarn, the dialogue language. docs/dialogue.md has the rules.
namespace troupe {

class Assets;
class Saves;

namespace yarn {
struct Program;
} // namespace yarn

struct YarnFile {
    /// For messages.
    std::string name;
    std::string text;
};

/// Something wrong in a script, or legal but probably not meant.
struct YarnFinding {
    std::string file;
    int line = 0;
    std::string words;
    bool is_fault = true;

    /// "owl.yarn:12: words".
    std::string message() const;
};

/// A line, an option or a speaker's name, as a translator sees it.
struct YarnString {
    std::string file;
    int line = 0;
    /// Markup, with {0}, {1} and so on for the expressions, and without the speaker: the msgid.
    std::string pattern{};
    /// The `#line:` tag, as "line:a1b2", or empty: the msgctxt.
    std::string context{};
    /// Who says it, as the script has it.
    std::string speaker{};
    /// Empty for a speaker's name.
    std::string node{};
    /// All but the `#line:` tag, without their #.
    std::vector<std::string> tags{};
};

/// A check gives up after this many faults.
inline constexpr std::size_t max_yarn_findings = 100;

/// All that is wrong with those files as one project, by file and line. Functions and commands that
/// Yarn does not have are taken to be the game's.
std::vector<YarnFinding> check_yarn(std::span<const YarnFile> project);

/// What there is to translate in one file, in order. A speaker's name comes once, before their
/// first line. It refuses wrong syntax, but needs none of the project's other files.
std::vector<YarnString> yarn_strings(const YarnFile& file);

/// A compiled project. It never changes, and its copies share it.
class YarnScript {
public:
    /// A `.yarn` file, or a folder, whose `.yarn` files at any depth make one project. It is
    /// compiled once, and again after a reload.
    YarnScript(Assets& assets, const std::string& name);
    /// Its visits and `once` marks are saved under that name. Refuses the first fault.
    YarnScript(const std::string& name, std::span<const YarnFile> project);

    const std::string& name() const;
    bool has_node(std::string_view title) const;
    /// What a node's header of that name says, or nothing.
    std::string_view header(std::string_view title, std::string_view key) const;

    /// The value of "$gold", which is its first value until it has been set.
    PlainValue variable(const Saves& saves, std::string_view key) const;
    /// How often a node has been left, as `visited_count` says.
    int visits(const Saves& saves, std::string_view title) const;

private:
    friend class YarnRunner;

    std::shared_ptr<const yarn::Program> program_;
    bool is_asset_ = false;

    TROUPE_FIELDS(name())
};

} // namespace troupe
