// Games that misbehave on purpose, for the tests that need a real process. The first argument
// chooses one.
#include <troupe/troupe.hpp>

#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <thread>

using namespace troupe;

namespace {

/// Its state depends on all its input, its seed and its saves.
struct Sponge {
    std::string trick;
    std::uint64_t soaked = 0;

    Sponge(Context& ctx, std::string name) : trick(std::move(name)) {
        fmt::print(stderr, "runs before: {}\n", ctx.saves().get("runs", 0));
    }

    void tick(Context& ctx) {
        const Input input = ctx.input();
        const PlayerFrame player = input.of(0);
        soaked = Hasher()
                     .add(soaked, player.held, player.pressed, player.released, input.mouse(),
                          ctx.random().next())
                     .value();
        if (ctx.tick() == 0) ctx.saves().set("runs", ctx.saves().get("runs", 0) + 1);
        if (ctx.tick() % 60 == 0) fmt::print(stderr, "at tick {}\n", ctx.tick());
        if (trick == "dawdle") std::this_thread::sleep_for(std::chrono::milliseconds(10));
        if (input.pressed("back")) ctx.quit();
        if (input.pressed("action")) misbehave(ctx);
    }

    void misbehave(Context& ctx) {
        if (trick == "throw") throw Error("the sponge burst");
        if (trick == "crash") std::abort();
        if (trick == "drift") ++soaked;
        if (trick == "rebind") ctx.rebind("back", Key::q);
    }

    void draw(Canvas& canvas) const {
        canvas.clear(rgb(0x2b2848));
        if (trick == "stutter") std::this_thread::sleep_for(std::chrono::milliseconds(soaked % 70));
    }
    TROUPE_FIELDS(soaked)
};

int descend(int depth) { // NOLINT(misc-no-recursion)
    std::array<volatile int, 64> frame{depth};
    return frame[0] < 0 ? 0 : descend(depth + 1) + frame[1];
}

/// Prints its saves, and then carries out one word of its orders in each tick.
struct Clerk {
    std::vector<std::string> orders;
    std::size_t done = 0;

    Clerk(Context& ctx, const std::string& text) {
        std::istringstream words(text);
        for (std::string word; words >> word;) orders.push_back(word);
        show("saves", ctx);
    }

    static void show(const char* heading, const Context& ctx) {
        std::string list;
        for (const auto& [key, value] : ctx.saves().all()) {
            const std::string held = ctx.saves().get(key, "");
            list +=
                fmt::format(" {}={}", key, held.size() > 9 ? std::to_string(held.size()) : held);
        }
        fmt::print(stderr, "{}:{}.\n", heading, list);
    }

    static void use_slots(Context& ctx, const std::string& order) {
        SaveSlots& slots = ctx.slots();
        const std::string name = order.substr(order.find(':') + 1);
        if (order.starts_with("open:")) slots.open(name);
        if (order.starts_with("start:")) slots.start(name);
        if (order.starts_with("save:")) slots.save(name);
        if (order.starts_with("erase:")) slots.erase(name);
        if (order.starts_with("summary:")) slots.set_summary(name);
        if (order == "close") slots.close();
        if (order == "show") show("slot", ctx);
        if (order != "list") return;
        std::string list;
        for (const SlotInfo& slot : slots.list())
            list += fmt::format(" {}({})", slot.name,
                                slot.state == SlotState::whole ? slot.summary("") : "unusable");
        fmt::print(stderr, "slots:{}.\n", list);
    }

    void tick(Context& ctx) {
        if (done == orders.size()) return;
        const std::string& order = orders[done];
        const std::string rest = order.substr(1);
        if (order == "key" && !ctx.input().pressed("action")) return;
        if (order[0] == '?' && !std::filesystem::exists(rest)) return;
        ++done;
        if (const std::size_t at = order.find('='); at != std::string::npos)
            ctx.saves().set(order.substr(0, at), order.substr(at + 1));
        if (order[0] == '-') ctx.saves().erase(rest);
        if (order[0] == '*') ctx.saves().set("big", std::string(std::stoul(rest), 'b'));
        if (order == "clear") ctx.saves().clear();
        use_slots(ctx, order);
        if (order == "quit") ctx.quit();
        fmt::print(stderr, "did {}\n", order);
        if (order == "overflow") done += descend(0);
        while (order == "hang") std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    static void draw(Canvas& canvas) { canvas.clear(rgb(0x2b2848)); }
};

/// From tick 7 on, it keeps a count outside itself.
template <bool Hashed>
struct Leaky {
    int seen = 0;

    void tick(Context& ctx) {
        static int count = 0;
        if (ctx.tick() >= 7) seen = ++count;
    }
    void draw(Canvas& canvas) const { canvas.dot({seen, 3}, white); }
    void hash(Hasher& hasher) const { hasher.add(Hashed ? seen : 0); }
};

/// Announces its flags in its third tick, and changes a preference.
struct Herald {
    static void tick(Context& ctx) {
        if (ctx.tick() != 2) return;
        const std::string all =
            fmt::format("{} {} {} {}", ctx.flag<int>("siege"), ctx.flag<double>("pace"),
                        ctx.flag<std::string>("map"), ctx.flag<bool>("god"));
        fmt::print(stderr, "flags: {}. music: {}.\n", all, ctx.volumes().music);
        ctx.announce("flags", all);
        ctx.set_volumes({.music = ctx.volumes().music == 0.5 ? 0.25 : 0.5});
        ctx.quit();
    }
    static void draw(Canvas& /*canvas*/) {}
};

Settings herald_settings() {
    return {.title = "Awkward",
            .flags = {{"siege", 0, "How many enemies"}, {"pace", 1.5}, {"map", "yard"}, {"god"}},
            .on_announce = [](const Announcement& news) {
                fmt::print("{}: {}\n", news.name, news.value.as<std::string>());
            }};
}

struct Uncopyable {
    static constexpr bool rewind = false;
    std::vector<std::unique_ptr<int>> numbers;

    void tick(Context& ctx) {
        numbers.push_back(std::make_unique<int>(ctx.random().between(0, 9)));
    }
    void draw(Canvas& canvas) const { canvas.text({}, std::to_string(numbers.size())); }
};

} // namespace

int main(int argc, char** argv) {
    const std::string name = argc > 1 ? argv[1] : "";
    const Settings settings{.title = "Awkward"};
    --argc, ++argv;
    if (name.starts_with("do ")) return run<Clerk>(settings, argc, argv, name.substr(3));
    if (name == "leaky") return run<Leaky<true>>(settings, argc, argv);
    if (name == "leaky_picture") return run<Leaky<false>>(settings, argc, argv);
    if (name == "herald") return run<Herald>(herald_settings(), argc, argv);
    if (name == "uncopyable") return run<Uncopyable>(settings, argc, argv);
    return run<Sponge>(settings, argc, argv, name);
}
