#include "input/touch_panel.hpp"

#include "input/menu_bindings.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe::detail {
namespace {

using Shown = TouchControl::Shown;

// A game may leave an action unread for a while, as during a cooldown, and its button must not
// blink. One that reads no control at all is showing a cutscene or a dialogue.
constexpr int linger_seconds = 3;
constexpr int idle_haste = 6;

bool overlap(const InputUse& one, const InputUse& other) {
    return one.actions.any(other.actions) || one.menu_actions.any(other.menu_actions) ||
           (one.stick && other.stick) || (one.aim && other.aim);
}

std::vector<std::string> control_names(const ControlMap& map) {
    std::vector<std::string> names{TouchControl::stick, TouchControl::aim};
    names.insert(names.end(), map.action_names().begin(), map.action_names().end());
    for (const char* tab : {"previous_tab", "next_tab"}) {
        if (std::ranges::count(names, tab) == 0) names.emplace_back(tab);
    }
    return names;
}

const TouchControl* find_control(std::span<const TouchControl> layout, std::string_view action) {
    const auto found = std::ranges::find(layout, action, &TouchControl::action);
    return found == layout.end() ? nullptr : &*found;
}

InputUse use_of(const std::string& name, const ControlMap& map) {
    if (name == TouchControl::stick)
        return {.actions = direction_actions, .menu_actions = direction_actions, .stick = true};
    if (name == TouchControl::aim) return {.aim = true};
    const bool is_games = std::ranges::count(map.action_names(), name) > 0;
    return {.actions = is_games ? map.action(name) : Actions{}, .menu_actions = menu_action(name)};
}

} // namespace

void check_touch_layout(std::span<const TouchControl> layout, const ControlMap& map) {
    for (const TouchControl& control : layout) {
        const std::vector<std::string> names = control_names(map);
        const auto refuse = [&](const std::string& why) {
            throw Error("Settings::touch: " + quote(control.action) + why);
        };
        const auto within = [](double value, double least, double most) {
            return value >= least && value <= most;
        };
        if (std::ranges::count(names, control.action) == 0)
            refuse(" is not an action" + suggest(control.action, names));
        if (find_control(layout, control.action) != &control) refuse(" is there twice");
        if (const Vec2 at = control.at.value_or(Vec2{}); !within(at.x, 0, 1) || !within(at.y, 0, 1))
            refuse(" must be at a place from 0,0 to 1,1, as shares of the screen");
        if (!within(control.size, 0.5, 2)) refuse(" must have a size from 0.5 to 2");
    }
}

std::string touch_label(std::span<const TouchControl> layout, std::string_view action) {
    const TouchControl* own = find_control(layout, action);
    if (own != nullptr && !own->label.empty()) return own->label;
    std::string label(action);
    std::ranges::replace(label, '_', ' ');
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z')
        label[0] = static_cast<char>(label[0] - 'a' + 'A');
    return label;
}

bool is_tap(const ControlMap& map, std::string_view action) {
    return std::ranges::count(map.sources(action, false), Source(Mouse::left)) > 0;
}

TouchPanel::TouchPanel(std::span<const TouchControl> layout, const ControlMap& map, int rate)
    : rate_(rate) {
    for (const std::string& name : control_names(map)) {
        const TouchControl* own = find_control(layout, name);
        Entry entry{own != nullptr ? *own : TouchControl{name}, use_of(name, map)};
        const Actions action = entry.shown_by.actions;
        const bool is_covered = name != TouchControl::stick && action &&
                                (direction_actions.any(action) || is_tap(map, name));
        if (entry.control.shown == Shown::never || (is_covered && own == nullptr)) continue;
        entry.control.label = touch_label(layout, name);
        entries_.push_back(std::move(entry));
    }
}

void TouchPanel::update(const InputUse& use) {
    const auto is_read = [&](const Entry& entry) { return overlap(entry.shown_by, use); };
    const int elapsed = std::ranges::any_of(entries_, is_read) ? 1 : idle_haste;
    bool has_changed = false;
    for (Entry& entry : entries_) {
        const bool was_shown = entry.ticks_left > 0;
        entry.ticks_left = is_new_scene_ ? 0 : std::max(entry.ticks_left - elapsed, 0);
        if (is_read(entry) || entry.control.shown == Shown::always)
            entry.ticks_left = linger_seconds * rate_;
        has_changed = has_changed || was_shown != (entry.ticks_left > 0);
    }
    is_new_scene_ = use.scene_changed;
    if (!has_changed) return;
    shown_.clear();
    for (const Entry& entry : entries_) {
        if (entry.ticks_left > 0) shown_.push_back(entry.control);
    }
}

} // namespace troupe::detail
