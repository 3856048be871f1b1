#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

// What a project compiles to: one list of instructions, whose expressions are in postfix order.
// So nothing recurses when it runs, and a place in it is one number.
namespace troupe::yarn {

inline constexpr std::size_t max_project_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_line_bytes = std::size_t{64} << 10;
inline constexpr std::size_t max_string_bytes = std::size_t{64} << 10;
inline constexpr std::size_t max_nesting = 100;
inline constexpr std::size_t max_detours = 10'000;
inline constexpr std::size_t max_work = 1'000'000;

using Index = std::uint32_t;
inline constexpr Index none = ~Index{0};

template <class List>
Index size_of(const List& list) {
    return static_cast<Index>(list.size());
}

/// In the order of a `Datum`'s alternatives.
enum class Type : std::uint8_t { boolean, number, string, any };
using Datum = std::variant<bool, double, std::string>;

struct Place {
    Index file = 0;
    int line = 0;
};

enum class Op : std::uint8_t {
    constant,
    variable,
    built_in,
    function,
    negate,
    logical_not,
    /// These two follow a left operand. If it settles the answer, they go to their operand.
    skip_if_false,
    skip_if_true,
    logical_and,
    logical_or,
    logical_xor,
    equal,
    not_equal,
    less,
    less_or_equal,
    greater,
    greater_or_equal,
    add,
    subtract,
    multiply,
    divide,
    remainder,
};

struct Term {
    Op op = Op::constant;
    Index operand = 0;
};

/// A stretch of the program's terms.
struct Expression {
    Index begin = 0;
    Index end = 0;

    bool empty() const { return begin == end; }
};

/// Markup, and what its placeholders stand for.
struct Wording {
    std::string pattern;
    std::vector<Expression> values;

    /// Whether there is anything in it to translate.
    bool has_words() const { return !pattern.empty() && pattern != "{0}"; }
};

struct Line {
    Wording speaker;
    /// The colon and its spaces. Empty if there is no speaker, in an option, or if markup comes
    /// before the colon.
    std::string gap;
    Wording text;
    /// Then only the markup's reader can tell who speaks.
    bool has_marked_speaker = false;
    /// Its `#line:` tag, or that of the line which it shadows.
    std::string id;
    std::vector<std::string> tags;
    bool is_last_before_options = false;
    Place place;
    Index node = 0;
};

/// The ends of the keys that remember a `once`. Either will do, so a line can be given a tag, and
/// a line with a tag can be reworded or moved.
struct OnceMark {
    std::string by_text;
    std::string by_tag;
};

struct Condition {
    Expression test{};
    Index once = none;
};

struct Option {
    Index line = 0;
    Condition condition{};
    Index target = 0;
};

/// Texts, with a value between each two.
struct Command {
    std::vector<std::string> texts;
    std::vector<Expression> values;
};

enum class Action : std::uint8_t {
    say,      // the line `operand`
    offer,    // the options `operand`; `target` is after them all
    command,  // the command `operand`
    set,      // the variable `operand` to `value`
    evaluate, // `value`
    test,     // goes to `target` unless `value` holds and the once mark `operand` is unused
    go,       // to `target`
    jump,     // to the node `operand`, or else to the one that `value` names
    detour,   // the same, and comes back
    leave,    // the node
    stop,
};

struct Instruction {
    Action action = Action::stop;
    Index operand = none;
    Expression value{};
    Index target = 0;
    Place place{};
    Index node = 0;
    /// Of its source, for finding it again in a new version. 0 if a runner never rests at it.
    std::uint64_t fingerprint = 0;
};

struct Node {
    std::string title;
    std::map<std::string, std::string, std::less<>> headers;
    bool counts_visits = true;
    Index begin = 0;
    Index end = 0;
    Place place;
};

struct Variable {
    /// With its $.
    std::string name;
    /// Also gives its type.
    Datum first_value{};
    bool is_declared = false;
    /// Of its declaration, or else its first use.
    Place place{};
};

/// One of the game's.
struct Function {
    std::string name;
    Index parameters = 0;
    Type result = Type::any;
};

using Names = std::map<std::string, Index, std::less<>>;

struct Program {
    std::string name;
    /// What the keys of its visits and once marks begin with.
    std::string key_prefix;
    std::vector<std::string> files;
    std::vector<Node> nodes;
    std::vector<Instruction> code;
    std::vector<Term> terms;
    std::vector<Datum> constants;
    std::vector<Line> lines;
    std::vector<std::vector<Option>> options;
    std::vector<Command> commands;
    std::vector<OnceMark> once_marks;
    std::vector<Variable> variables;
    std::vector<Function> functions;
    Names node_names;
    Names variable_names;
    Names function_names;
    /// Of its files.
    std::uint64_t fingerprint = 0;

    /// "owl.yarn:12".
    std::string where(Place place) const;
    /// Each refuses a name that it does not have.
    const Node& node(std::string_view title) const;
    const Variable& variable(std::string_view wanted) const;
};

/// FNV-1a. Saved keys are made of it, so it can never change, as `Hasher` may.
constexpr std::uint64_t fingerprint_of(std::string_view text) {
    std::uint64_t sum = 0xcbf29ce484222325;
    for (const char c : text) sum = (sum ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    return sum;
}

} // namespace troupe::yarn
