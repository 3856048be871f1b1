// What a game gets from its Context, and the screens around it.
#include "wide/wide.hpp"

#include "app/profile.hpp"
#include "app/recorder.hpp"
#include "context/driver.hpp"
#include "studio/history.hpp"

#include <troupe/troupe.hpp>

#include <random>

namespace troupe::bench::services {
namespace {

using namespace detail;

constexpr int batch = 100;

struct Item {
    int id = 0;
    std::string name;
    double price = 0;
    TROUPE_FIELDS(id, name, price)
};

/// Has a small asset of every name, and a table of that many rows.
class MadeUp final : public Loader {
public:
    explicit MadeUp(int rows) {
        for (int i = 0; i < rows; ++i) table_ += fmt::format("{0},item {0},{0}.5\n", i);
    }

    bool exists(const std::string& /*name*/) override { return true; }
    Map map(const std::string& /*name*/, const std::string& /*level*/) override { return {}; }
    std::vector<LevelInfo> levels(const std::string& /*name*/) override { return {}; }
    Sprite sprite(const std::string& /*name*/) override {
        return cut_into_frames(Picture(Image({2, 2}, white)), {2, 2});
    }
    Character character(const std::string& /*name*/) override { return {}; }
    Sound sound(const std::string& /*name*/) override { return {.samples = {1, 2, 3}}; }
    std::string bytes(const std::string& /*name*/) override { return table_; }
    JsonValue json(const std::string& /*name*/) override { return {}; }
    std::vector<std::string> list(const std::string& /*folder*/) override { return {}; }
    const std::vector<SourceFile>& sources() const override { return sources_; }

private:
    std::string table_ = "id,name,price\n";
    std::vector<SourceFile> sources_;
};

std::string key_of(int number) { return fmt::format("world/valley/chest {}.csv", number); }

Saves saves_of(int keys) {
    Saves saves;
    for (int i = 0; i < keys; ++i) saves.set(key_of(i), i);
    return saves;
}

struct Idle {
    static void tick(Context& /*ctx*/) {}
    static void draw(Canvas& /*canvas*/) {}
};

/// A call with one of that many names, in random order, all of which have been used before.
Subject by_name(std::string name, void (*call)(Context&, const std::string&)) {
    return {std::move(name), [=](int size) {
                Context ctx({.assets = std::make_shared<Assets>(std::make_unique<MadeUp>(1)),
                             .saves = saves_of(size)});
                std::vector<std::string> keys;
                for (int i = 0; i < size; ++i) call(ctx, keys.emplace_back(key_of(i)));
                ctx.random().shuffle(keys);
                return Job{[=, next = std::size_t{0}]() mutable {
                               Idle idle;
                               ContextDriver::tick(ctx, idle, {});
                               for (int i = 0; i < batch; ++i)
                                   call(ctx, keys[next++ % keys.size()]);
                           },
                           batch};
            }};
}

/// Changes one of that many saved values in each tick.
struct Saver {
    int keys;

    explicit Saver(int count) : keys(count) {}
    void tick(Context& ctx) const {
        ctx.saves().set(key_of(ctx.random().between(0, keys - 1)), -ctx.tick());
    }
    static void draw(Canvas& /*canvas*/) {}
    TROUPE_FIELDS(keys)
};

/// A runner with the listeners that the app gives it in development, and real files.
class SavingRun {
public:
    explicit SavingRun(int keys)
        : runner_(Session(settings_, nullptr, maker_of<Saver>(keys), {0, saves_of(keys)})) {
        runner_.add_listener(recorder_);
        runner_.add_listener(profile_);
        play(1);
        profile_.keeper()->flush();
    }

    void play(int ticks) {
        for (int i = 0; i < ticks; ++i) {
            runner_.add_input({});
            runner_.play();
        }
    }

private:
    struct Folder {
        std::filesystem::path path = std::filesystem::temp_directory_path() /
                                     fmt::format("troupe-bench-{}", std::random_device()());
        ~Folder() {
            std::error_code ignored;
            std::filesystem::remove_all(path, ignored);
        }
    };

    Settings settings_;
    Folder folder_;
    Notice notice_;
    Profile profile_{folder_.path, settings_.rate, notice_};
    Runner runner_;
    Recorder recorder_{settings_, {}, runner_.session().context().assets()};
    History history_{runner_, settings_.rewind_budget};
};

// A whole second at a time, so that the ticks that write, copy and sum are counted.
Job saving_ticks(int keys) {
    return {[run = std::make_shared<SavingRun>(keys)] { run->play(60); }, 60};
}

const Subject get =
    by_name("saves.get", [](Context& ctx, const std::string& key) { ctx.saves().get(key, 0); });

WideCases save_cases() {
    const Subject set = by_name("saves.set", [](Context& ctx, const std::string& key) {
        ctx.saves().set(key, ctx.tick());
    });
    const Subject item = by_name("saves.set of a struct", [](Context& ctx, const std::string& key) {
        ctx.saves().set(key, Item{static_cast<int>(ctx.tick()), "rope", 2});
    });
    return {{set, get},
            {item, get},
            {{"a tick that changes one saved value", saving_ticks},
             {"the same among 100", [](int) { return saving_ticks(100); }},
             10'000,
             {},
             12}};
}

WideCases asset_cases() {
    using Name = const std::string&;
    const Subject input = by_name("input: held, pressed and direction", [](Context& ctx, Name) {
        ctx.input().held("jump");
        ctx.input().pressed("action");
        ctx.input().direction();
    });
    const Subject read{"reading a row of a table", [](int rows) {
                           const auto assets =
                               std::make_shared<Assets>(std::make_unique<MadeUp>(rows));
                           return Job{[=] {
                                          assets->reload();
                                          assets->table<Item>("items.csv");
                                      },
                                      1.0 * rows};
                       }};
    return {{input, get, 100},
            {by_name("assets.picture", [](Context& ctx, Name n) { ctx.assets().picture(n); }), get,
             100},
            {by_name("assets.map", [](Context& ctx, Name n) { ctx.assets().map(n); }), get, 100},
            {by_name("assets.table", [](Context& ctx, Name n) { ctx.assets().table<Item>(n); }),
             get, 100},
            {read, get, 1000, {}, 8},
            {by_name("ctx.play", [](Context& ctx, Name n) { ctx.play(n); }), get, 100}};
}

struct Shop {
    Menu menu;
    int rows;
    double volume = 0.5;

    explicit Shop(int count) : rows(count) {}
    void tick(Context& ctx) {
        menu.begin(ctx);
        menu.slider(ctx, "Volume", volume);
        menu.binding(ctx, "Jump", "jump");
        for (int i = 0; i < rows; ++i) menu.button(ctx, "A coil of rope");
    }
    void draw(Canvas& canvas) const { menu.draw(canvas); }
};

/// Pushes that many scenes, and pops them, over and over.
struct Stack {
    int left;

    explicit Stack(int count) : left(count) {}
    void tick(Context& ctx) const {
        for (int i = 0; i < left; ++i) scenes(ctx).push<Idle>();
        for (int i = 0; i < left; ++i) scenes(ctx).pop();
    }
    static void draw(Canvas& /*canvas*/) {}
};

template <class Scene, class... Args>
Job frames_of(double items, const Args&... args) {
    const Settings settings;
    const auto session =
        std::make_shared<Session>(settings, nullptr, maker_of<ScenesFrom<Scene>>(args...));
    return {[=, screen = std::make_shared<Screen>(settings.size)] {
                session->tick({});
                session->draw(*screen, {});
            },
            items};
}

std::string speech(int sentences) {
    std::string text;
    for (int i = 0; i < sentences; ++i) text += "The owl has seen a light on the moor. ";
    return text;
}

WideCases screen_cases() {
    const Subject empty{"an empty frame", [](int) { return frames_of<Idle>(1); }};
    const Subject wrap{"a sentence of a new dialogue", [](int size) {
                           return Job{[ctx = Context(), text = speech(size)]() mutable {
                                          const DialogueBox box(ctx, "Owl", text);
                                      },
                                      1.0 * size};
                       }};
    return {{{"a frame of a menu", [](int size) { return frames_of<Shop>(1, size); }}, empty, 20},
            {{"a frame of a dialogue",
              [](int size) { return frames_of<Dialogue>(1, "Owl", speech(size)); }},
             empty,
             20},
            {wrap, empty, 20},
            {{"pushing and popping a scene", [](int size) { return frames_of<Stack>(size, size); }},
             empty,
             20}};
}

const WideTopic save_topic("saves", save_cases);
const WideTopic asset_topic("input and assets", asset_cases);
const WideTopic screen_topic("scenes, menus and dialogue", screen_cases);

} // namespace
} // namespace troupe::bench::services
