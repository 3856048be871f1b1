#include <troupe/stage/particles.hpp>

#include "stage/projection.hpp"

#include <algorithm>

namespace troupe {

void Particles::emit(Context& ctx, Vec2 at, const Burst& burst) {
    if (specks_.size() >= max_specks) return;
    Random& random = ctx.cosmetic();
    const auto shared = std::make_shared<const Burst>(burst);
    for (int i = 0; i < burst.count && specks_.size() < max_specks; ++i) {
        const Vec2 offset{random.real(-0.5, 0.5) * burst.area.x,
                          random.real(-0.5, 0.5) * burst.area.y};
        const Vec2 way = direction(burst.angle + burst.spread * random.real(-0.5, 0.5));
        const double speed = burst.speed * random.real(0.5, 1);
        const int life = std::max(rounded(burst.ticks * random.real(0.5, 1)), 1);
        specks_.push_back({at, at + offset, way * speed, life, life, shared});
    }
}

void Particles::label(Vec2 at, std::string text, Color color, int ticks) {
    if (labels_.size() < max_labels && ticks > 0)
        labels_.push_back({at, std::move(text), color, ticks, ticks});
}

std::size_t Particles::heap_bytes() const {
    return specks_.size() * sizeof(Speck) + labels_.size() * sizeof(Label);
}

void Particles::tick(double dt) {
    dt_ = dt;
    for (Speck& speck : specks_) {
        speck.velocity += speck.burst->gravity * dt;
        speck.at += speck.velocity * dt;
        --speck.left;
    }
    for (Label& label : labels_) --label.left;
    std::erase_if(specks_, [](const Speck& speck) { return speck.left <= 0; });
    std::erase_if(labels_, [](const Label& label) { return label.left <= 0; });
}

void Particles::draw(Canvas& canvas, double slice, const Layout& projection) const {
    for (const auto& [source, now, velocity, life, left, burst] : specks_) {
        Vec2 at = left < life ? now - velocity * (dt_ * (1 - slice)) : now;
        if (detail::is_isometric(projection)) at += projection.to_screen(source) - source;
        const double youth = 1.0 * left / life;
        if (const Size size = burst->picture.size(); !size.empty()) {
            canvas.draw(burst->picture, rounded(at - to_vec(size) / 2),
                        {.tint = burst->color, .alpha = youth, .blend = burst->blend});
        } else {
            const int side = std::max(rounded(burst->size * youth + 0.3), 1);
            canvas.fill_rect(Area::of(rounded(at - Vec2{0.5, 0.5} * side), {side, side}),
                             burst->color, burst->blend);
        }
    }
    for (const auto& [at, text, color, life, left] : labels_) {
        const double youth = 1.0 * left / life;
        const auto alpha = static_cast<std::uint8_t>(color.a * std::min(3 * youth, 1.0));
        canvas.text(rounded(projection.to_screen(at) - Vec2{0, 22 - 12 * youth * youth}), text,
                    {.color = color.with_alpha(alpha),
                     .align = Align::center,
                     .shadow = black.with_alpha(alpha)});
    }
}

} // namespace troupe
