// Games that misbehave on purpose, for the tests that need a real process. The first argument
// chooses one.
#include <troupe/troupe.hpp>

#include <cstdlib>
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
    void hash(Hasher& hasher) const { hasher.add(soaked); }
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
    if (name == "leaky") return run<Leaky<true>>(settings, argc, argv);
    if (name == "leaky_picture") return run<Leaky<false>>(settings, argc, argv);
    if (name == "uncopyable") return run<Uncopyable>(settings, argc, argv);
    return run<Sponge>(settings, argc, argv, name);
}
