#pragma once

#include "input/input_use.hpp"

#include <troupe/input/touch_controls.hpp>

#include <span>

namespace troupe::detail {

/// Refuses an unknown action, one that is there twice, and a place or a size out of range.
void check_touch_layout(std::span<const TouchControl> layout, const ControlMap& map);

/// What is written on the control of that action.
std::string touch_label(std::span<const TouchControl> layout, std::string_view action);

/// Whether a finger on the picture holds it, so that it needs no button.
bool is_tap(const ControlMap& map, std::string_view action);

/// Chooses the touch controls to show, from what the game's recent ticks have asked about.
class TouchPanel {
public:
    TouchPanel(std::span<const TouchControl> layout, const ControlMap& map, int rate);

    /// After each tick in which the game ran.
    void update(const InputUse& use);
    /// Each has a label.
    const std::vector<TouchControl>& shown() const { return shown_; }

private:
    struct Entry {
        TouchControl control;
        InputUse shown_by;
        int ticks_left = 0;
    };

    std::vector<Entry> entries_;
    std::vector<TouchControl> shown_;
    int rate_;
    bool is_new_scene_ = false;
};

} // namespace troupe::detail
