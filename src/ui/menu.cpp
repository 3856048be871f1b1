#include <troupe/ui/menu.hpp>

#include "ui/button_art.hpp"

#include <algorithm>
#include <utility>

namespace troupe {
namespace {

constexpr int padding = 8;
constexpr int slider_width = 51;

void play_if_any(Context& ctx, const std::string& sound) {
    if (!sound.empty()) ctx.play(sound);
}

} // namespace

struct Menu::Layout {
    Area panel;
    Area rows; // those that are shown
    int row_height = 0;
    int detail = 1;

    int shown() const { return rows.height / row_height; }
    int slider_left() const { return rows.right() - 3 - slider_width; }
};

Menu::Layout Menu::layout(Size canvas, int detail) const {
    const int row_height = def_.theme.line_height() + 2;
    const int heading = def_.title.empty() ? 0 : row_height + 3;
    const int room = (canvas.height - def_.top.value_or(0)) * detail - heading - 2 * padding;
    const int shown = std::min(static_cast<int>(row_count()), std::max(room / row_height, 1));
    const int height = heading + shown * row_height + 2 * padding;
    const Area panel{(canvas.width - def_.width) * detail / 2,
                     def_.top ? *def_.top * detail : (canvas.height * detail - height) / 2,
                     def_.width * detail, height};
    return {panel,
            {panel.x + padding, panel.y + padding + heading, panel.width - 2 * padding,
             shown * row_height},
            row_height,
            detail};
}

void Menu::begin(Context& ctx) {
    const Input input = ctx.input().for_menus();
    const int was = selected_;
    rows_.resize(row_count());
    chosen_ = cancelled_ = false;
    slide_ = 0;
    slide_to_.reset();
    heard_.reset();
    if (listening_ > 0) {
        // Escape and the left button stay what they are, so that a player can always get out.
        const std::optional<Source> source = input.any_pressed();
        if (source != Source(Key::escape) && source != Source(Mouse::left)) heard_ = source;
        listening_ = source ? 0 : listening_ - 1;
    } else if (rows_.empty()) {
        follow_keys(input); // its first tick, in which the first row can already be chosen
    } else {
        const Layout places = layout(ctx.size(), def_.theme.detailed ? ctx.detail() : 1);
        follow_keys(input);
        follow_mouse(input, places);
        const int last_first = static_cast<int>(rows_.size()) - places.shown();
        first_shown_ = std::min(std::clamp(first_shown_, selected_ - places.shown() + 1, selected_),
                                last_first);
    }
    mouse_ = input.mouse();
    if (selected_ != was) play_if_any(ctx, def_.theme.move_sound);
    asked_ = 0;
    may_have_returned_ = cancelled_;
}

void Menu::follow_keys(const Input& given) {
    PlayerFrame all;
    for (int player = 0; player < std::ssize(given.frame().players); ++player) {
        if (def_.player.value_or(player) != player) continue;
        all.held |= given.of(player).held;
        all.pressed |= given.of(player).pressed;
    }
    all.wheel = given.wheel();
    const InputFrame frame{.players = {all}};
    const Input input(given.map(), frame);
    const auto pressed = [&](const char* action) { return input.pressed(action) ? 1 : 0; };
    Point way{pressed("right") - pressed("left"), pressed("down") - pressed("up")};
    // A key repeats only if it went down in this menu, not if it is still held from the game.
    const Point held = input.direction();
    held_ticks_ = way != Point{} ? 1 : held != Point{} && held_ticks_ > 0 ? held_ticks_ + 1 : 0;
    if (held_ticks_ > 20 && held_ticks_ % 6 == 0) way = held;

    const int count = std::max(static_cast<int>(rows_.size()), 1);
    selected_ = floor_mod(std::min(selected_, count - 1) + way.y, count);
    selected_ = std::clamp(selected_ - input.wheel(), 0, count - 1);
    slide_ = way.x;
    chosen_ = pressed("jump") + pressed("start") > 0;
    cancelled_ = pressed("back") > 0 && !chosen_;
}

void Menu::follow_mouse(const Input& input, const Layout& places) {
    const Point middle{places.detail / 2, places.detail / 2};
    const Point at = rounded(to_vec(input.mouse()) * places.detail) + middle;
    const bool clicked = input.pressed("click");
    dragging_ = dragging_ && input.held("click");
    if (!dragging_ && places.rows.contains(at) && (clicked || input.mouse() != mouse_)) {
        const int row = first_shown_ + (at.y - places.rows.y) / places.row_height;
        selected_ = std::min(row, static_cast<int>(rows_.size()) - 1);
        chosen_ = chosen_ || clicked;
        dragging_ = clicked && at.x >= places.slider_left() - 4;
    }
    if (dragging_) slide_to_ = (1.0 * at.x - places.slider_left()) / (slider_width - 1);
}

// A tick often returns at what the player has just done, and the later rows are not gone for that.
std::size_t Menu::row_count() const { return may_have_returned_ ? rows_.size() : asked_; }

bool Menu::add(Row row) {
    if (asked_ == rows_.size()) rows_.emplace_back();
    const bool selected = std::cmp_equal(selected_, asked_);
    // Another row than was here: the tick has gone on, and the menu is a new one.
    if (rows_[asked_].label != row.label && !cancelled_) may_have_returned_ = false;
    rows_[asked_++] = std::move(row);
    return selected;
}

bool Menu::button(Context& ctx, std::string label) {
    const bool chosen = add({std::move(label)}) && chosen_;
    may_have_returned_ = may_have_returned_ || chosen;
    if (chosen) play_if_any(ctx, def_.theme.choose_sound);
    return chosen;
}

bool Menu::slider(Context& ctx, std::string label, double& value) {
    if (!add({std::move(label), "", value}) || (slide_ == 0 && !slide_to_)) return false;
    const double next = std::clamp(rounded(slide_to_.value_or(value) * 10) + slide_, 0, 10) / 10.0;
    if (next == value) return false;
    rows_[asked_ - 1].value = value = next;
    may_have_returned_ = true;
    play_if_any(ctx, def_.theme.move_sound);
    return true;
}

bool Menu::toggle(Context& ctx, std::string label, bool& value, std::string_view on,
                  std::string_view off) {
    // A held key repeats, which would flip it to and fro.
    const bool flips = add({std::move(label)}) && (chosen_ || (slide_ != 0 && held_ticks_ == 1));
    value = value != flips;
    rows_[asked_ - 1].detail = value ? on : off;
    may_have_returned_ = may_have_returned_ || flips;
    if (flips) play_if_any(ctx, def_.theme.choose_sound);
    return flips;
}

void Menu::binding(Context& ctx, std::string label, std::string_view action, int player) {
    const bool selected = add({std::move(label)});
    if (selected && heard_) ctx.rebind(action, *heard_, player);
    if (selected && chosen_) listening_ = 5 * ctx.rate();
    if (selected && (heard_ || chosen_)) play_if_any(ctx, def_.theme.choose_sound);

    Row& row = rows_[asked_ - 1];
    if (selected && listening_ > 0) {
        row.detail = "press a key or button";
        return;
    }
    row.player = player;
    for (const bool pad : {false, true}) {
        const std::vector<Source> sources = ctx.controls().sources(action, pad, player);
        if (!sources.empty()) (pad ? row.button : row.key) = sources.front();
    }
    if (!row.key && !row.button) row.detail = "none";
}

std::string Menu::detail_of(const Row& row) const {
    std::string text = row.detail;
    for (const std::optional<Source>& source : {row.key, row.button}) {
        if (!source) continue;
        if (!text.empty()) text += "  /  ";
        text += detail::legible_name(*source, row.player, def_.theme.font);
    }
    return text;
}

void Menu::draw(Canvas& canvas) const {
    if (row_count() == 0) return;
    Canvas plane = def_.theme.detailed ? canvas.detailed() : canvas;
    const int detail = plane.size().width / std::max(canvas.size().width, 1);
    draw_rows(plane, layout(canvas.size(), detail));
}

void Menu::draw_rows(Canvas& canvas, const Layout& places) const {
    const Theme& theme = def_.theme;
    const int middle = places.panel.x + places.panel.width / 2;
    theme.draw_panel(canvas, places.panel);
    canvas.text({middle, places.panel.y + padding}, def_.title,
                theme.style(theme.accent, Align::center));
    const int first = std::min(first_shown_, static_cast<int>(row_count()) - places.shown());
    for (int i = 0; i < places.shown(); ++i) {
        const Row& shown = rows_[static_cast<std::size_t>(first) + i];
        const std::string detail = detail_of(shown);
        const std::optional<double>& value = shown.value;
        const Area row{places.rows.x, places.rows.y + i * places.row_height, places.rows.width,
                       places.row_height};
        const bool selected = first + i == selected_;
        const Color color = selected ? theme.panel : theme.text;
        if (selected) canvas.fill_rect(row, theme.accent);
        if (detail.empty() && !value) {
            canvas.text({middle, row.y + 1}, shown.label, theme.style(color, Align::center));
            continue;
        }
        canvas.text({row.x + 3, row.y + 1}, shown.label, theme.style(color));
        canvas.text({row.right() - 3, row.y + 1}, detail,
                    theme.style(selected ? color : theme.dim, Align::right));
        for (int notch = 0; value && notch < 10; ++notch) {
            const int height = notch < rounded(*value * 10) ? 7 : 1;
            canvas.fill_rect(
                {places.slider_left() + 5 * notch, row.y + (row.height - height) / 2, 4, height},
                color);
        }
    }
}

} // namespace troupe
