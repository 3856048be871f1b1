#include <troupe/input/script.hpp>

#include "core/numbers.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe {
namespace {

std::vector<std::string_view> words_of(std::string_view line) {
    constexpr std::string_view blanks = " \t";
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

Actions action_named(std::string_view word, const ControlMap& map) {
    const auto& names = map.action_names();
    const auto alike = [&](const std::string& name) {
        return lower_case(name) == lower_case(word);
    };
    const bool only_case_differs =
        std::ranges::count(names, word) == 0 && std::ranges::count_if(names, alike) == 1;
    return map.action(only_case_differs ? *std::ranges::find_if(names, alike) : word);
}

} // namespace

InputScript::Change InputScript::parse(std::vector<std::string_view> words, const ControlMap& map) {
    const char* const shape = "expected a tick, an action and down or up, as in \"30 jump down\"";
    if (words.size() < 3) throw Error(shape);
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
        return to_vec(
            Point{number(words[2], -most, most, what), number(words[3], -most, most, what)});
    };
    if (words.size() == 3 && (last == "down" || last == "up")) {
        change.kind = last == "down" ? Change::Kind::down : Change::Kind::up;
        change.action = action_named(words[1], map);
    } else if (words.size() == 3 && subject == "wheel") {
        change.kind = Change::Kind::wheel;
        change.value.x = number(words[2], -1000, 1000, "a number of notches");
    } else if (words.size() == 4 && subject == "mouse") {
        change.kind = Change::Kind::mouse;
        change.value = pair(1'000'000, "a whole number of pixels");
    } else if (words.size() == 4 && (subject == "stick" || subject == "aim")) {
        change.kind = subject == "stick" ? Change::Kind::stick : Change::Kind::aim;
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
            auto words = words_of(text.substr(0, length));
            if (!words.empty()) changes_.push_back(parse(std::move(words), map));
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
        case Change::Kind::down: collector.set_action(change.action, change.player, true); break;
        case Change::Kind::up: collector.set_action(change.action, change.player, false); break;
        case Change::Kind::mouse: collector.move_mouse(rounded(change.value), change.player); break;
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
