#include "yarn/body_parser.hpp"

#include "yarn/expression_parser.hpp"

#include <troupe/text/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace troupe::yarn {
namespace {

// A tab is as wide as Yarn Spinner takes it to be.
std::size_t take_indent(Cursor& in) {
    std::string_view blanks = in.rest;
    in.skip_blanks();
    blanks.remove_suffix(in.rest.size());
    std::size_t width = 0;
    while (!blanks.empty()) width += take_character(blanks) == '\t' ? 8 : 1;
    return width;
}

/// The first word of a command, if it could be one of Yarn's own.
std::string_view take_keyword(Cursor& in) {
    const std::string_view word = in.take_name();
    const bool is_whole = in.rest.empty() || in.rest.starts_with('>') ||
                          trimmed(in.rest).data() != in.rest.data() ||
                          ((word == "if" || word == "elseif") && in.rest.starts_with('('));
    return is_whole ? word : "";
}

} // namespace

void BodyParser::add_line(std::string_view text) {
    Cursor in{text};
    const std::size_t indent = take_indent(in);
    if (in.rest.empty()) return note_blank_line(indent);
    just_after_option_ = false;
    if (in.at_end()) return;
    const bool is_option = in.take("->");
    const bool joins_group = end_options_before(indent, is_option);
    if (is_option) return add_option(in, indent, joins_group);
    if (in.take("=>"))
        throw Error("line groups (=>) are not supported; use <<if>>, <<once>> or dice()");
    while (in.take("<<")) add_command(in);
    if (!in.at_end()) add_speech(in);
}

void BodyParser::finish() {
    end_options_before(0, false);
    while (!blocks_.empty()) abandon_block();
    emit({Action::leave});
}

void BodyParser::note_blank_line(std::size_t indent) {
    after_blank_line_ = true;
    if (std::exchange(just_after_option_, false) && indent > blocks_.back().indent)
        empty_indent_ = build_.place;
}

// Gives whether an option at that indent is one more of the innermost group.
bool BodyParser::end_options_before(std::size_t indent, bool is_option) {
    const bool may_join = !std::exchange(after_blank_line_, false) && is_option;
    const std::optional<Place> empty_indent = std::exchange(empty_indent_, {});
    if (empty_indent && indent <= blocks_.back().indent)
        build_.fault(*empty_indent, "an indented line under an option is empty; remove its spaces");
    const auto outermost = std::ranges::find_if(blocks_, [&](const Block& block) {
        return block.kind == Kind::options && indent <= block.indent;
    });
    if (outermost == blocks_.end()) return false;
    const auto depth = static_cast<std::size_t>(outermost - blocks_.begin()) + (may_join ? 1 : 0);
    while (blocks_.size() > depth) abandon_block();
    return may_join;
}

void BodyParser::add_option(Cursor& in, std::size_t indent, bool joins_group) {
    const Index speech = std::exchange(last_speech_, none);
    if (joins_group) {
        blocks_.back().exits.push_back(emit({Action::go}));
    } else {
        if (speech != none) program_.lines[speech].is_last_before_options = true;
        Block& block = begin_block(Kind::options);
        block.head = emit({Action::offer, size_of(program_.options)}, in.rest);
        program_.options.emplace_back();
    }
    blocks_.back().indent = indent;
    just_after_option_ = true;
    const ParsedLine line = parse_line(build_, in, LineKind::option);
    const Index group = program_.code[blocks_.back().head].operand;
    program_.options[group].push_back({line.index, condition_of(line), size_of(program_.code)});
}

void BodyParser::add_speech(Cursor& in) {
    const ParsedLine line = parse_line(build_, in, LineKind::speech);
    const Condition condition = condition_of(line);
    if (condition.once != none || !condition.test.empty())
        emit({Action::test, condition.once, condition.test, size_of(program_.code) + 2});
    const std::string& id = program_.lines[line.index].id;
    emit({Action::say, line.index}, id.empty() ? line.source : id);
    last_speech_ = line.index;
}

void BodyParser::add_command(Cursor& in) {
    const Cursor start = in;
    const auto source = [&] { return start.rest.substr(0, start.rest.size() - in.rest.size()); };
    const std::string_view keyword = take_keyword(in);
    if (!add_block_command(keyword, in)) {
        if (!add_plain_command(keyword, in)) {
            in = start;
            const Index command = parse_command(build_, in);
            emit({Action::command, command}, source());
        }
        for (Block& block : blocks_) {
            if (block.first_command.empty()) block.first_command = source();
        }
    }
    last_speech_ = none;
    parse_tags(in);
}

bool BodyParser::add_block_command(std::string_view keyword, Cursor& in) {
    if (keyword == "if") {
        begin_block(Kind::conditional);
        add_test(in);
    } else if (keyword == "once") {
        Block& block = begin_block(Kind::once);
        const Expression test = parse_once(build_, in).test;
        block.unnamed_mark = add_once_mark();
        block.head = emit({Action::test, block.unnamed_mark, test});
    } else if (keyword == "elseif" || keyword == "else") {
        Block& block = block_for(keyword, true, keyword == "else");
        if (block.has_else) throw Error(fmt::format("<<{}>> cannot follow <<else>>", keyword));
        block.exits.push_back(emit({Action::go}));
        end_clause(block);
        if (keyword == "elseif") {
            add_test(in);
        } else {
            if (in.take_word("if")) throw Error("write <<elseif>> as one word");
            block.has_else = true;
            in.expect(">>");
        }
    } else if (keyword == "endif" || keyword == "endonce") {
        block_for(keyword, keyword == "endif", keyword == "endonce");
        end_block();
        in.expect(">>");
    } else {
        return false;
    }
    return true;
}

bool BodyParser::add_plain_command(std::string_view keyword, Cursor& in) {
    if (keyword == "set") {
        const Index variable = parse_variable(build_, in);
        emit({Action::set, variable, parse_assignment(build_, in, variable)});
    } else if (keyword == "declare") {
        parse_declaration(build_, in);
    } else if (keyword == "call") {
        emit({.action = Action::evaluate, .value = parse_expression(build_, in)});
        const Op last = program_.terms.back().op;
        if (last != Op::function && last != Op::built_in)
            throw Error("<<call>> needs a function, as in <<call heal(3)>>");
    } else if (keyword == "jump" || keyword == "detour") {
        add_jump(keyword == "jump" ? Action::jump : Action::detour, in);
    } else if (keyword == "return" || keyword == "stop") {
        emit({keyword == "stop" ? Action::stop : Action::leave});
    } else if (keyword == "enum" || keyword == "case" || keyword == "endenum") {
        throw Error(fmt::format("<<{}>>: enums are not supported; use strings", keyword));
    } else if (keyword == "local") {
        throw Error("<<local>> is reserved by Yarn; use <<declare>>, or rename the command");
    } else {
        return false;
    }
    in.expect(">>");
    return true;
}

void BodyParser::add_jump(Action action, Cursor& in) {
    if (in.take("{")) {
        emit({.action = action, .value = parse_expression(build_, in)}, "{}");
        return in.expect("}");
    }
    const std::string_view title = in.take_name();
    if (title.empty()) in.fail("a node's title, or an {expression}");
    build_.mentions.push_back({std::string(title), build_.place, emit({action}, title)});
}

void BodyParser::add_test(Cursor& in) {
    blocks_.back().head = emit({.action = Action::test, .value = parse_expression(build_, in)});
    if (in.take("=")) throw Error("= sets a variable; to compare, write ==");
    in.expect(">>");
}

BodyParser::Block& BodyParser::begin_block(Kind kind) {
    if (blocks_.size() == max_nesting) throw Error("blocks pass the limit of 100 levels");
    blocks_.push_back({kind, build_.place});
    return blocks_.back();
}

// Indents mean nothing to an <<if>>, so its clauses end any options inside it.
BodyParser::Block& BodyParser::block_for(std::string_view keyword, bool fits_conditional,
                                         bool fits_once) {
    std::size_t depth = blocks_.size();
    while (depth > 0 && blocks_[depth - 1].kind == Kind::options) --depth;
    if (depth == 0 || !(blocks_[depth - 1].kind == Kind::once ? fits_once : fits_conditional)) {
        throw Error(fmt::format("<<{}>> has no <<{}>> to belong to", keyword,
                                fits_conditional ? "if" : "once"));
    }
    while (blocks_.size() > depth) end_block();
    return blocks_.back();
}

void BodyParser::end_clause(Block& block) {
    if (block.head != none) program_.code[block.head].target = size_of(program_.code);
    block.head = none;
    if (block.unnamed_mark != none)
        name_once_mark(std::exchange(block.unnamed_mark, none), "block", block.first_command, "");
}

void BodyParser::end_block() {
    end_clause(blocks_.back());
    for (const Index exit : blocks_.back().exits)
        program_.code[exit].target = size_of(program_.code);
    blocks_.pop_back();
    last_speech_ = none;
}

// Only options can end without a command that says so.
void BodyParser::abandon_block() {
    const Block& block = blocks_.back();
    if (block.kind != Kind::options) {
        build_.fault(block.place,
                     fmt::format("this <<{0}>> has no <<end{0}>> in its node or option",
                                 block.kind == Kind::once ? "once" : "if"));
    }
    end_block();
}

Condition BodyParser::condition_of(const ParsedLine& line) {
    const std::string& id = program_.lines[line.index].id;
    for (Block& block : blocks_) {
        if (block.unnamed_mark != none)
            name_once_mark(std::exchange(block.unnamed_mark, none), "block", line.source, id);
    }
    if (!line.condition.once) return {line.condition.test};
    const Index mark = add_once_mark();
    name_once_mark(mark, "once", line.source, id);
    return {line.condition.test, mark};
}

Index BodyParser::add_once_mark() {
    program_.once_marks.emplace_back();
    return size_of(program_.once_marks) - 1;
}

// No name has a line's number in it, so that what is written around it changes nothing.
void BodyParser::name_once_mark(Index mark, std::string_view kind, std::string_view source,
                                const std::string& id) {
    const auto numbered = [&](const std::string& name) {
        const int count = ++mark_names_[name];
        return count == 1 ? name : fmt::format("{}/{}", name, count);
    };
    OnceMark& names = program_.once_marks[mark];
    names.by_text = numbered(
        fmt::format("{}/{}/{:016x}", kind, program_.nodes.back().title, fingerprint_of(source)));
    if (id.starts_with("line:")) names.by_tag = numbered(fmt::format("{}/{}", kind, id));
}

Index BodyParser::emit(Instruction instruction, std::string_view source) {
    instruction.place = build_.place;
    instruction.node = size_of(program_.nodes) - 1;
    if (!source.empty()) instruction.fingerprint = fingerprint_of(source);
    program_.code.push_back(instruction);
    return size_of(program_.code) - 1;
}

} // namespace troupe::yarn
