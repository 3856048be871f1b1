#pragma once

#include "yarn/line_parser.hpp"

#include <optional>

namespace troupe::yarn {

/// Compiles the body of the program's last node, a line at a time. A line that is wrong throws, and
/// the next can still be given.
class BodyParser {
public:
    explicit BodyParser(Build& build) : build_(build), program_(build.program) {}

    void add_line(std::string_view text);
    void finish();

private:
    enum class Kind : std::uint8_t { conditional, once, options };

    /// One that has begun and not yet ended.
    struct Block {
        Kind kind = Kind::conditional;
        Place place{};
        /// The last clause's test, or the options' offer.
        Index head = none;
        /// Each goes to its end.
        std::vector<Index> exits{};
        bool has_else = false;
        /// Of its last option.
        std::size_t indent = 0;
        /// A `<<once>>` is known by its first line, or if it has none by its first command.
        Index unnamed_mark = none;
        std::string_view first_command{};
    };

    void note_blank_line(std::size_t indent);
    bool end_options_before(std::size_t indent, bool is_option);
    void add_option(Cursor& in, std::size_t indent, bool joins_group);
    void add_speech(Cursor& in);
    void add_command(Cursor& in);
    bool add_block_command(std::string_view keyword, Cursor& in);
    bool add_plain_command(std::string_view keyword, Cursor& in);
    void add_jump(Action action, Cursor& in);
    void add_test(Cursor& in);

    Block& begin_block(Kind kind);
    Block& block_for(std::string_view keyword, bool fits_conditional, bool fits_once);
    void end_clause(Block& block);
    void end_block();
    void abandon_block();

    Condition condition_of(const ParsedLine& line);
    Index add_once_mark();
    void name_once_mark(Index mark, std::string_view kind, std::string_view source,
                        const std::string& id);
    Index emit(Instruction instruction, std::string_view source = {});

    Build& build_;
    Program& program_;
    std::vector<Block> blocks_;
    /// How many once marks have had each name.
    std::map<std::string, int> mark_names_;
    Index last_speech_ = none; // the line, if it was the last statement
    bool after_blank_line_ = false;
    bool just_after_option_ = false;
    std::optional<Place> empty_indent_;
};

} // namespace troupe::yarn
