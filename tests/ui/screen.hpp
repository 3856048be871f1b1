#pragma once

#include "support/art.hpp"
#include "support/expect.hpp"

#include <troupe/testing.hpp>

#include <functional>

// A player for the tests of interfaces, who has only one kind of device.
namespace troupe::test {

enum class Hand : std::uint8_t { keys, pad, mouse, finger };

inline std::string name_of_hand(const testing::TestParamInfo<Hand>& hand) {
    return std::array{"keys", "pad", "mouse", "finger"}.at(static_cast<std::size_t>(hand.param));
}

inline auto every_hand() {
    return testing::Values(Hand::keys, Hand::pad, Hand::mouse, Hand::finger);
}

inline Point middle_of(Area area) { return {area.x + area.width / 2, area.y + area.height / 2}; }

/// A game that is whatever a test asks for.
struct AskedScreen {
    Interface screen;
    std::function<void(Ui&)> ask;

    AskedScreen(InterfaceDef def, std::function<void(Ui&)> widgets)
        : screen(std::move(def)), ask(std::move(widgets)) {}
    void tick(Context& ctx) {
        Ui ui = screen.begin(ctx);
        ask(ui);
    }
    void draw(Canvas& canvas) const { screen.draw(canvas); }

    TROUPE_FIELDS(screen)
};

class ScreenUser {
public:
    ScreenUser(Hand hand, std::function<void(Ui&)> ask, Size size = {320, 180},
               InterfaceDef def = {})
        : run({{.size = size}}, std::move(def), std::move(ask)), hand_(hand) {
        if (hand == Hand::pad) run.connect_pad();
        run.step(2);
        if (hand == Hand::finger) click({-5, -5});
    }

    bool points() const { return hand_ == Hand::mouse || hand_ == Hand::finger; }
    Area area(std::string_view label) { return run->screen.area_of(label).value(); }
    Point slot(int number) { return middle_of(run->screen.area_of_slot(number).value()); }
    std::string focused() { return run->screen.focused_label(); }

    void press(Key key, Pad button) {
        run.press(hand_ == Hand::pad ? Source(button) : Source(key));
        run.step(3);
    }
    void up() { press(Key::up, Pad::up); }
    void down() { press(Key::down, Pad::down); }
    void left() { press(Key::left, Pad::left); }
    void right() { press(Key::right, Pad::right); }
    void choose() { press(Key::space, Pad::a); }
    void back() { press(Key::escape, Pad::b); }

    void land(Point at) {
        if (hand_ == Hand::finger) {
            run.touch(at);
        } else {
            run.move_mouse(at);
            run.hold("click");
        }
        run.step();
    }
    void move(Point to) {
        hand_ == Hand::finger ? run.drag(to) : run.move_mouse(to);
        run.step();
    }
    void lift() {
        hand_ == Hand::finger ? run.lift() : run.release("click");
        run.step(3);
    }
    void click(Point at) {
        land(at);
        lift();
    }
    void drag(Point from, Point to) {
        land(from);
        move(to);
        run.step(8);
        lift();
    }

    /// With keys or a pad, to a widget that is in view.
    void walk_to(std::string_view label) {
        for (int steps = 0; steps < 40 && focused() != label; ++steps) {
            const Area from = area(focused());
            const Area to = area(label);
            if (to.y >= from.bottom()) {
                down();
            } else if (to.bottom() <= from.y) {
                up();
            } else {
                to.x > from.x ? right() : left();
            }
        }
        ASSERT_EQ(focused(), label);
    }
    void use(std::string_view label) {
        if (points()) return click(middle_of(area(label)));
        walk_to(label);
        choose();
    }

    TestRun<AskedScreen> run;

private:
    Hand hand_;
};

} // namespace troupe::test
