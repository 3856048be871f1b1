// A Tiled world, walked across its edges and through its doors. A coin that is taken stays taken.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Castle {
    Rooms rooms;
    int coins = 0;
    TROUPE_FIELDS(rooms, coins)

    explicit Castle(Context& ctx) : rooms(ctx, "castle.world") {}

    void tick(Context& ctx) {
        if (!rooms.tick(ctx)) return; // between two rooms
        for (const Actor coin : rooms.stage()[rooms.hero()].touching("coin")) {
            coin.remove();
            ++coins;
        }
    }

    void draw(Canvas& canvas, double slice) const {
        rooms.draw(canvas, slice);
        canvas.text({3, 0}, fmt::format("{}, coins {}", rooms.room().name, coins),
                    {.shadow = black});
    }
};

int main(int argc, char** argv) {
    return run<Castle>({.title = "Rooms", .size = {160, 90}}, argc, argv);
}
