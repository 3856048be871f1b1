#pragma once

#include "dungeon/keep.hpp"
#include "support/places.hpp"
#include "ui/screen.hpp"

// Someone who plays the dungeon with only one kind of device.
namespace troupe::test {

inline Settings dungeon_settings() {
    Settings settings = keep::settings();
    settings.assets = project_file("examples/dungeon/assets");
    return settings;
}

inline Saves dungeon_save(const std::string& room = "Gate", Vec2 door = {160, 152}, int coins = 0) {
    Saves saves;
    saves.set("$name", "Pip");
    saves.set("$coins", coins);
    saves.set("room", room);
    saves.set("door.x", door.x);
    saves.set("door.y", door.y);
    saves.set(detail::summary_key, keep::Summary{"Pip", room});
    return saves;
}

class DungeonPlayer {
public:
    explicit DungeonPlayer(Hand hand, TestStart start = {})
        : run(with_settings(std::move(start))), hand_(hand) {
        if (hand == Hand::pad) run.connect_pad();
        run.step(2);
        if (hand == Hand::finger) click({1, 90});
    }

    /// Continues that save, from the title.
    static DungeonPlayer in(Hand hand, Saves saves = dungeon_save(), std::string language = {}) {
        DungeonPlayer player(hand,
                             {.slots = {{"1", std::move(saves)}}, .language = std::move(language)});
        player.use("Play");
        player.use("Pip");
        player.run.step(40);
        return player;
    }

    template <class Scene>
    bool sees() {
        return run->find<Scene>() != nullptr;
    }
    keep::Quest& quest() { return *run->find<keep::Quest>(); }
    Actor hero(int player = 0) { return quest().rooms.stage()[quest().rooms.hero(player)]; }
    Saves& saves() { return run.context().saves(); }
    keep::Belongings bag() { return saves().get("bag", keep::Belongings{}); }
    std::string line() { return run->find<Conversation>()->runner().line().text.plain(); }
    std::string hint() { return quest().hint(run.context()).plain(); }
    bool points() const { return hand_ == Hand::mouse || hand_ == Hand::finger; }

    /// Of the top scene.
    const Interface& screen() {
        if (auto* scene = run->find<Options>()) return scene->widgets();
        if (auto* scene = run->find<keep::Naming>()) return scene->screen;
        if (auto* scene = run->find<keep::Slots>()) return scene->screen;
        if (auto* scene = run->find<keep::Shop>()) return scene->screen;
        if (auto* scene = run->find<keep::Bag>()) return scene->screen;
        if (auto* scene = run->find<Conversation>()) return scene->box().widgets();
        if (auto* scene = run->find<keep::Pause>()) return scene->menu.widgets();
        if (auto* scene = run->find<keep::Ending>()) return scene->menu.widgets();
        if (auto* scene = run->find<keep::Title>()) return scene->menu.widgets();
        return quest().hud;
    }

    void press(Key key, Pad button) {
        run.press(hand_ == Hand::pad ? Source(button) : Source(key));
        run.step(3);
    }
    void click(Point at) { drag(at, at); }
    void drag(Point from, Point to) {
        const bool finger = hand_ == Hand::finger;
        finger ? run.touch(from) : run.move_mouse(from);
        if (!finger) run.hold("click");
        run.step();
        finger ? run.drag(to) : run.move_mouse(to);
        run.step(8);
        finger ? run.lift() : run.release("click");
        run.step(3);
    }

    /// By its English label. Scrolls down to it if need be.
    void use(const std::string& english) {
        const std::string label = run.context().tr(english).plain();
        for (int steps = 0; steps < 40; ++steps) {
            const std::optional<Area> to = screen().area_of(label);
            if (points() && to && to->height > 8) return click(middle_of(*to));
            if (!points() && screen().focused_label() == label) return press(Key::space, Pad::a);
            if (points()) {
                scroll();
            } else {
                const std::string from = screen().focused_label(); // a slot has none
                step_toward(from.empty() ? std::nullopt : screen().area_of(from), to);
            }
        }
        throw Error("could not get to " + label);
    }
    /// In the bag, whose second place has the focus when it opens. To the same place is to use it.
    void move_thing(int from, int to) {
        const auto place = [&](int number) { return screen().area_of_slot(number).value(); };
        if (points() && from != to) return drag(middle_of(place(from)), middle_of(place(to)));
        for (const int each : {from, to}) {
            if (points()) click(middle_of(place(each)));
            if (points()) continue;
            for (; in_bag_ != each; in_bag_ += in_bag_ < each ? 1 : -1)
                step_toward(place(in_bag_), place(each));
            press(Key::space, Pad::a);
        }
    }
    void open_bag() {
        points() ? use("Bag") : press(Key::c, Pad::y);
        in_bag_ = 1;
    }
    void pause() { points() ? use("II") : press(Key::escape, Pad::start); }

    /// Stands below the first of that character.
    Vec2 face(const std::string& character) {
        for (const Actor thing : quest().rooms.stage().tagged("thing")) {
            if (thing.character()->name != character) continue;
            const Rect box = thing.box();
            hero().teleport(hero().position() + Vec2{box.center().x, box.bottom() + 6} -
                            hero().box().center());
            run.step(40);
            return box.center();
        }
        throw Error("there is no " + character);
    }
    void talk_to(const std::string& character) {
        const Vec2 at = face(character);
        points() ? click(quest().rooms.stage().to_canvas(at, {320, 180})) : press(Key::x, Pad::x);
    }
    /// Up to the next choice, the shop or the end.
    void read_on() {
        for (int pages = 0; pages < 20; ++pages) {
            run.step(180);
            const Conversation* talk = run->find<Conversation>();
            if (talk == nullptr || sees<keep::Shop>() ||
                talk->runner().state() == YarnRunner::State::options)
                return;
            points() ? click({160, 150}) : press(Key::space, Pad::a);
        }
    }

    TestRun<ScenesFrom<keep::Title>> run;

private:
    static TestStart with_settings(TestStart start) {
        start.settings = dungeon_settings();
        return start;
    }
    void step_toward(std::optional<Area> from, std::optional<Area> to) {
        if (!from || !to || to->y >= from->bottom()) return press(Key::down, Pad::down);
        if (to->bottom() <= from->y) return press(Key::up, Pad::up);
        to->x > from->x ? press(Key::right, Pad::right) : press(Key::left, Pad::left);
    }
    void scroll() {
        if (hand_ == Hand::finger) return drag({100, 120}, {100, 60});
        run.play(folder_->write("wheel.txt", "0 wheel -1"));
        run.step(2);
    }

    Hand hand_;
    int in_bag_ = 1;
    std::shared_ptr<Folder> folder_ = std::make_shared<Folder>();
};

} // namespace troupe::test
