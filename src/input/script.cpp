#include <troupe/input/script.hpp>

#include "core/numbers.hpp"
#include "input/menu_bindings.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>
#include <troupe/text/utf8.hpp>

#include <algorithm>

namespace troupe {
namespace {

constexpr std::string_view blanks = " \t";

std::vector<std::string_view> words_of(std::string_view line) {
    line = line.substr(0, line.find('#'));
    std::vector<std::string_view> words;
    for (auto at = line.find_first_not_of(blanks); at != std::string_view::npos;) {
        words.push_back(line.substr(at, line.find_first_of(blanks, at) - at));
        at = line.find_first_not_of(blanks, at + words.back().size());
    }
    return words;
}

template <class Number>
Number number(std::string_view word, Number low, Number high, const char* what) {
    const auto value = whole_number<Number>(word);
    if (!value || *value < low || *value > high) throw Error(quote(word) + " is not " + what);
    return *value;
}

std::optional<std::string> find_action(std::string_view word, const ControlMap& map) {
    const auto& names = map.action_names();
    const std::string lower = lower_case(word);
    const auto alike = [&](const std::string& name) { return is_same_name(name, word); };
    if (std::ranges::count(names, word) > 0) return std::string(word);
    if (std::ranges::count_if(names, alike) == 1) return *std::ranges::find_if(names, alike);
    return detail::menu_action(lower) ? std::optional(lower) : std::nullopt;
}

// Its place in the list.
int choice(std::string_view word, const std::vector<std::string>& names, const char* what) {
    const auto found = std::ranges::find(names, lower_case(word));
    if (found == names.end()) throw Error(what + quote(word) + suggest(word, names));
    return static_cast<int>(found - names.begin());
}

EditKey edit_key_named(std::string_view word) {
    return static_cast<EditKey>(1 + choice(word,
                                           {"backspace", "delete", "left", "right", "home", "end",
                                            "enter", "escape", "tab", "back_tab", "up", "down"},
                                           "unknown editing key "));
}

// `rest` is what follows the opening quote.
std::string quoted_text(std::string_view rest) {
    std::string text;
    for (;; rest.remove_prefix(1)) {
        const std::size_t length = rest.find('"');
        if (length == std::string_view::npos) throw Error("the text has no closing quote");
        text += rest.substr(0, length);
        rest.remove_prefix(length + 1);
        if (!rest.starts_with('"')) break;
        text += '"';
    }
    if (!words_of(rest).empty())
        throw Error("there is more after the closing quote; write a quote in the text as \"\"");
    return text;
}

std::string bare_text(std::string_view rest) {
    const std::size_t mark = rest.find('#');
    const auto is_blank = [&](std::size_t at) {
        return at >= rest.size() || blanks.find(rest[at]) != std::string_view::npos;
    };
    if (mark != std::string_view::npos && !(is_blank(mark - 1) && is_blank(mark + 1)))
        throw Error("put text that has a # in quotes, or a space on each side of a comment's #");
    rest = rest.substr(0, mark);
    if (rest.empty()) throw Error("expected some text, as in \"30 type Zoé\"");
    return std::string(rest.substr(0, rest.find_last_not_of(blanks) + 1));
}

std::string text_after(std::string_view word, std::string_view line) {
    line.remove_prefix(static_cast<std::size_t>(word.data() - line.data()) + word.size());
    line.remove_prefix(std::min(line.find_first_not_of(blanks), line.size()));
    std::string text = line.starts_with('"') ? quoted_text(line.substr(1)) : bare_text(line);
    if (text.size() > Typing::max_bytes) throw Error("a tick can type at most 4,096 bytes");
    if (valid_utf8_length(text) < text.size())
        throw Error("the text is not UTF-8; save the file as UTF-8");
    return text;
}

} // namespace

InputScript::Change InputScript::parse(std::string_view line, const ControlMap& map) {
    using Kind = Change::Kind;
    const char* const shape = "expected a tick, an action and down or up, as in \"30 jump down\"";
    std::vector<std::string_view> words = words_of(line);
    if (words.size() < 2) throw Error(shape);
    Change change;
    change.tick =
        number<std::int64_t>(words[0], 0, 1'000'000'000'000, "a tick: a whole number from 0");
    if (const auto colon = words[1].find(':'); colon != std::string_view::npos) {
        change.player = number(words[1].substr(0, colon), 0, max_players - 1, "a player, from 0");
        words[1].remove_prefix(colon + 1);
    }
    const std::string subject = lower_case(words[1]);
    const std::string last = lower_case(words.back());
    const auto pair = [&](int most, const char* what) {
        if (words.size() != 4) throw Error("expected two numbers after " + subject);
        return to_vec(
            Point{number(words[2], -most, most, what), number(words[3], -most, most, what)});
    };
    // A game's own action comes first, even if it is called "type" or "use".
    const bool has_edge = words.size() == 3 && (last == "down" || last == "up");
    if (const auto action = has_edge ? find_action(words[1], map) : std::nullopt) {
        change.kind = last == "down" ? Kind::down : Kind::up;
        change.text = *action;
    } else if (subject == "type" || subject == "compose") {
        change.kind = subject == "type" ? Kind::type : Kind::compose;
        change.text = text_after(words[1], line);
    } else if (words.size() == 3 && subject == "edit") {
        change.kind = Kind::edit;
        change.key = edit_key_named(words[2]);
    } else if (has_edge) {
        throw Error("unknown action " + quote(words[1]) + suggest(words[1], map.action_names()));
    } else if (words.size() == 3 && subject == "use") {
        change.kind = Kind::use;
        change.device = static_cast<Source::Device>(
            choice(words[2], {"keyboard", "mouse", "pad"}, "unknown device "));
    } else if (words.size() == 3 && subject == "wheel") {
        change.kind = Kind::wheel;
        change.value.x = number(words[2], -1000, 1000, "a number of notches");
    } else if (subject == "mouse" || subject == "touch" || subject == "drag") {
        change.kind = subject == "mouse"  ? Kind::mouse
                      : subject == "drag" ? Kind::drag
                                          : Kind::touch;
        change.value = pair(1'000'000, "a whole number of pixels");
    } else if (words.size() == 2 && subject == "lift") {
        change.kind = Kind::lift;
    } else if (words.size() == 4 && (subject == "stick" || subject == "aim")) {
        change.kind = subject == "stick" ? Kind::stick : Kind::aim;
        change.value = pair(100, "a percentage from -100 to 100") / 100;
    } else {
        throw Error(words.size() == 3 ? "expected down or up, not " + quote(words[2]) : shape);
    }
    return change;
}

InputScript::InputScript(std::string_view text, std::string_view file, const ControlMap& map) {
    for (std::int64_t line = 1; !text.empty(); ++line) {
        const std::size_t length = std::min(text.find_first_of("\r\n"), text.size());
        try {
            const std::string_view content = text.substr(0, length);
            if (!words_of(content).empty()) changes_.push_back(parse(content, map));
        } catch (const Error& error) {
            throw Error(one_line(file) + ":" + std::to_string(line) + ": " + error.what());
        }
        text.remove_prefix(length);
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    }
    std::ranges::stable_sort(changes_, {}, &Change::tick);
}

void InputScript::play(std::int64_t tick, InputCollector& collector) const {
    for (const Change& change : std::ranges::equal_range(changes_, tick, {}, &Change::tick)) {
        const int axis = change.kind == Change::Kind::aim ? 2 : 0;
        switch (change.kind) {
        case Change::Kind::down: collector.set_action(change.text, change.player, true); break;
        case Change::Kind::up: collector.set_action(change.text, change.player, false); break;
        case Change::Kind::mouse: collector.move_mouse(rounded(change.value), change.player); break;
        case Change::Kind::touch: collector.touch(rounded(change.value), change.player); break;
        case Change::Kind::drag: collector.drag(rounded(change.value), change.player); break;
        case Change::Kind::lift: collector.lift(change.player); break;
        case Change::Kind::type: collector.type(change.text, change.player); break;
        case Change::Kind::compose: collector.compose(change.text, change.player); break;
        case Change::Kind::edit: collector.type(change.key, change.player); break;
        case Change::Kind::use: collector.use_device(change.device, change.player); break;
        case Change::Kind::wheel:
            collector.turn_wheel(rounded(change.value.x), change.player);
            break;
        case Change::Kind::stick:
        case Change::Kind::aim:
            collector.set_stick(change.player, axis, change.value.x);
            collector.set_stick(change.player, axis + 1, change.value.y);
            break;
        }
    }
}

} // namespace troupe
