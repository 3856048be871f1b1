#include "support/aseprite_writer.hpp"

#include "support/files.hpp"

namespace troupe::test {
namespace {

std::string counted(const std::string& text) { return fields({{text.size(), 2}}) + text; }

} // namespace

std::string fields(std::initializer_list<std::pair<std::int64_t, int>> values) {
    std::string bytes;
    for (const auto& [value, size] : values) {
        for (int i = 0; i < size; ++i) bytes += static_cast<char>(i < 8 ? value >> 8 * i : 0);
    }
    return bytes;
}

std::string rgba_of(std::string_view rows) {
    const Image image = image_of(rows);
    std::string bytes;
    for (const Pixel pixel : image.pixels()) bytes += fields({{pixel, 4}});
    return bytes;
}

AsepriteWriter& AsepriteWriter::frame(int milliseconds) {
    frames_.push_back({milliseconds, 0, ""});
    return *this;
}

AsepriteWriter& AsepriteWriter::chunk(int type, const std::string& data) {
    if (frames_.empty()) frame();
    ++frames_.back().chunks;
    frames_.back().data += fields({{data.size() + 6, 4}, {type, 2}}) + data;
    return *this;
}

AsepriteWriter& AsepriteWriter::layer(Layer layer) {
    return chunk(0x2004, fields({{layer.flags, 2},
                                 {layer.kind, 2},
                                 {layer.level, 6},
                                 {layer.blend, 2},
                                 {layer.opacity, 4}}) +
                             counted("layer") + fields({{0, 4}}));
}

AsepriteWriter& AsepriteWriter::cel(Cel cel, int kind, const std::string& data) {
    return chunk(0x2005, fields({{cel.layer, 2},
                                 {cel.at.x, 2},
                                 {cel.at.y, 2},
                                 {cel.opacity, 1},
                                 {kind, 2},
                                 {cel.z_index, 2},
                                 {0, 5}}) +
                             data);
}

AsepriteWriter& AsepriteWriter::pixels(Cel cel, Size size, const std::string& bytes) {
    return this->cel(cel, 2, fields({{size.width, 2}, {size.height, 2}}) + deflated(bytes));
}

AsepriteWriter& AsepriteWriter::art(Cel cel, std::string_view rows) {
    return pixels(cel, image_of(rows).size(), rgba_of(rows));
}

AsepriteWriter& AsepriteWriter::tags(const std::vector<Animation>& tags) {
    std::string data = fields({{tags.size(), 10}});
    for (const Animation& tag : tags) {
        data += fields({{tag.first, 2},
                        {tag.last, 2},
                        {static_cast<int>(tag.direction), 1},
                        {tag.repeat, 12}}) +
                counted(tag.name);
    }
    return chunk(0x2018, data);
}

AsepriteWriter& AsepriteWriter::slice(const std::string& name,
                                      const std::vector<SpriteBox::Key>& keys) {
    std::string data = fields({{keys.size(), 4}, {2, 8}}) + counted(name);
    for (const auto& [frame, area, pivot, center] : keys) {
        const Point at = pivot.value_or(Point{});
        data += fields({{frame, 4},
                        {area.x, 4},
                        {area.y, 4},
                        {area.width, 4},
                        {area.height, 4},
                        {at.x, 4},
                        {at.y, 4}});
    }
    return chunk(0x2022, data);
}

AsepriteWriter& AsepriteWriter::user_data(const std::string& text) {
    return chunk(0x2020, fields({{1, 4}}) + counted(text));
}

std::string AsepriteWriter::bytes() const {
    std::string body;
    for (const Frame& each : frames_) {
        body += fields({{each.data.size() + 16, 4},
                        {0xf1fa, 2},
                        {each.chunks, 2},
                        {each.milliseconds, 4},
                        {each.chunks, 4}}) +
                each.data;
    }
    return fields({{body.size() + 128, 4},
                   {0xa5e0, 2},
                   {frames_.size(), 2},
                   {size_.width, 2},
                   {size_.height, 2},
                   {depth_, 2},
                   {flags_, 4},
                   {100, 10},
                   {transparent_index_, 100}}) +
           body;
}

} // namespace troupe::test
