#include "commands.hpp"

#include "formats/readers.hpp"
#include "studio/inspector.hpp"

#include <troupe/core/names.hpp>
#include <troupe/stage/draw_map.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace troupe::tool {
namespace {

using namespace formats;

// As Tiled's own renderer does, it makes room for what layers' offsets push over the edge.
Area whole_view(const Map& map) {
    Area view = map.bounds;
    if (!map.level.id.empty()) return view;
    for (const Layer& layer : map.layers) {
        const auto outward = [](double offset) {
            return rounded(std::copysign(std::ceil(std::abs(offset)), offset));
        };
        view = unite(view, map.bounds.moved({outward(layer.offset.x), outward(layer.offset.y)}));
    }
    return view;
}

Image blank_for(const RenderRequest& request, Area view) {
    if (view.empty() || std::max(view.width, view.height) > max_image_side) {
        throw Error(fmt::format("{}: it is {}x{} px, and a picture is 1 to {} px a side; choose a "
                                "part with --view=X,Y,W,H",
                                one_line(request.file), view.width, view.height, max_image_side));
    }
    return Image(view.size());
}

// A game draws them in a font of its own, so no picture of them would be the editor's or the
// game's.
void leave_out_text(Map& map) {
    for (Layer& layer : map.layers) {
        std::vector<Decal> decals = layer.decals.all();
        if (std::erase_if(decals, [](const Decal& decal) { return !decal.tile; }) > 0)
            layer.decals = Decals(std::move(decals));
    }
}

void draw_only(Canvas& canvas, const Map& map, const std::string& name) {
    const auto is_wanted = [&](const Layer& layer) { return layer.is_called(name); };
    if (std::ranges::none_of(map.layers, is_wanted)) map.layer_index(name); // throws
    for (const Layer& layer : map.layers) {
        if (layer.name == name || (is_wanted(layer) && layer.visible))
            draw_layer(canvas, map, layer);
    }
}

Image render_map(const RenderRequest& request) {
    const LevelFile file(request.file);
    Reading reading{.only_layer = request.layer};
    Map map = file.read(file.find(request.level), reading);
    map.id = request.file;
    leave_out_text(map);
    const Area view = request.view.value_or(whole_view(map));
    Image image = blank_for(request, view);
    Canvas canvas(image);
    Canvas in_map = canvas.seen_from(view.corner());
    if (request.layer) {
        draw_only(in_map, map, *request.layer);
    } else {
        draw_map(in_map, map);
    }
    if (request.collision) detail::draw_walls(canvas, Stage(std::move(map)), view);
    return image;
}

Image render_sprite(const RenderRequest& request, FileKind kind) {
    Reading reading;
    const auto sheet = request.sheet.empty() ? std::nullopt : std::optional<Path>(request.sheet);
    const auto sprite =
        kind == FileKind::character
            ? read_character(request.file, reading).sprite
            : std::make_shared<const Sprite>(read_sprite(request.file, reading, sheet));
    const std::string file = one_line(request.file);
    if (!sprite) throw Error(file + ": the character has no sprite");
    if (request.layer || request.collision || !request.level.empty())
        throw Error(file + ": --layer, --level and --collision are for maps, and this is a sprite");
    if (request.frame < 0 || request.frame >= std::ssize(sprite->frames)) {
        throw Error(fmt::format("{}: no frame {}; its frames are 0 to {}", file, request.frame,
                                sprite->frames.size() - 1));
    }
    const Area view = request.view.value_or(Area::of({}, sprite->size));
    Image image = blank_for(request, view);
    Canvas(image)
        .seen_from(view.corner())
        .draw(sprite->frames[static_cast<std::size_t>(request.frame)].picture, {});
    return image;
}

} // namespace

int render(const RenderRequest& request) {
    const FileKind kind = kind_of(request.file);
    const bool is_sprite =
        kind == FileKind::sprite || kind == FileKind::character || !request.sheet.empty();
    save_png(is_sprite ? render_sprite(request, kind) : render_map(request), request.output);
    return 0;
}

} // namespace troupe::tool
