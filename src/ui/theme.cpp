#include <troupe/ui/theme.hpp>

#include <troupe/content/sprite.hpp>
#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe {
namespace {

Area center_of(const Skin& skin) {
    const auto [width, height] = skin.picture.size();
    const Area third{width / 3, height / 3, width - 2 * (width / 3), height - 2 * (height / 3)};
    return intersect(skin.center.value_or(third), {0, 0, width, height});
}

} // namespace

Skin Skin::of(const Sprite& sprite, std::string_view slice, int frame) {
    const SpriteBox* box = sprite.box(slice);
    if (box == nullptr) {
        std::vector<std::string> names(sprite.boxes.size());
        std::ranges::transform(sprite.boxes, names.begin(), &SpriteBox::name);
        throw Error(one_line(sprite.id) + ": has no slice " + quote(slice) + suggest(slice, names));
    }
    const SpriteBox::Key* key = frame < std::ssize(sprite.frames) ? box->key_at(frame) : nullptr;
    if (frame < 0 || key == nullptr)
        throw Error(one_line(sprite.id) + ": the slice " + quote(slice) + " is not in frame " +
                    std::to_string(frame));
    return {sprite.frames[static_cast<std::size_t>(frame)].picture.part(key->area), key->center};
}

Size Skin::border() const {
    const Area middle = center_of(*this);
    return {std::max(middle.x, picture.size().width - middle.right()),
            std::max(middle.y, picture.size().height - middle.bottom())};
}

void Skin::draw(Canvas& canvas, Area area, const Style& style) const {
    canvas.panel(picture, center_of(*this), area, style);
}

void Theme::draw_panel(Canvas& canvas, Area area) const {
    if (panel_skin) return panel_skin.draw(canvas, area);
    canvas.fill_rect({area.x + 1, area.y, area.width - 2, area.height}, panel);
    canvas.fill_rect({area.x, area.y + 1, area.width, area.height - 2}, panel);
    canvas.rect({area.x + 2, area.y + 2, area.width - 4, area.height - 4}, dim);
}

} // namespace troupe
