#pragma once

#include <troupe/content/layout.hpp>
#include <troupe/context/context.hpp>
#include <troupe/core/trig.hpp>
#include <troupe/gfx/canvas.hpp>

namespace troupe {

/// A puff of particles. Each gets from half to all of the speed and of the life.
struct Burst {
    int count = 8;
    Color color = white;
    /// The side of a square, which shrinks as it ages.
    int size = 2;
    /// Drawn in place of a square, tinted by the colour, and fading as it ages.
    Picture picture{};
    Blend blend = Blend::normal;
    /// They start anywhere in a box of this size around the place.
    Vec2 area{};
    /// They fly within half of `spread` either side of `angle`, at `speed` px/s.
    double angle = -pi / 2;
    double spread = 2 * pi;
    double speed = 60;
    /// In px/s².
    Vec2 gravity{};
    int ticks = 30;
};

/// Specks and floating words that are only seen. They copy with the game but are in no checksum,
/// and use only the cosmetic random stream. Every stage has one.
class Particles {
public:
    /// While there are this many, new ones are left out.
    static constexpr std::size_t max_specks = 16'384;
    static constexpr std::size_t max_labels = 128;

    void emit(Context& ctx, Vec2 at, const Burst& burst);
    /// Words that rise and fade, such as damage.
    void label(Vec2 at, std::string text, Color color = white, int ticks = 30);
    std::size_t size() const { return specks_.size() + labels_.size(); }

    void tick(double dt);
    /// With an isometric layout, each starts from its place on the ground and flies on the screen.
    void draw(Canvas& canvas, double slice = 1, const Layout& projection = {}) const;
    std::size_t heap_bytes() const;

private:
    struct Speck {
        Vec2 source;
        Vec2 at;
        Vec2 velocity;
        int life = 0;
        int left = 0;
        std::shared_ptr<const Burst> burst;
    };
    struct Label {
        Vec2 at;
        std::string text;
        Color color;
        int life = 0;
        int left = 0;
    };

    std::vector<Speck> specks_;
    std::vector<Label> labels_;
    double dt_ = 0;

    TROUPE_FIELDS() // none of it is state
};

} // namespace troupe
