#include "content/surface_rules.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe::detail {
namespace {

constexpr double usual_belt_speed = 40;
constexpr double ice_friction = 0.15;
// With none at all, one who stood still could never leave.
constexpr double least_friction = 0.01;

bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }

std::string without_any(std::string_view text, std::string_view letters) {
    std::string kept = lower_case(text);
    std::erase_if(kept, [&](char c) { return letters.find(c) != std::string_view::npos; });
    return kept;
}

// With a point or a comma, whatever the locale.
std::optional<double> typed_number(std::string_view text) {
    const double sign = text.starts_with('-') ? -1 : 1;
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    if (text.size() > 15 || std::ranges::none_of(text, is_decimal_digit)) return {};
    double digits = 0;
    double scale = 0;
    for (const char c : text) {
        if (is_decimal_digit(c)) {
            digits = digits * 10 + (c - '0');
            scale *= 10;
        } else if ((c == '.' || c == ',') && scale == 0) {
            scale = 1;
        } else {
            return {};
        }
    }
    return sign * digits / std::max(scale, 1.0);
}

std::optional<Vec2> belt_way(std::string_view word) {
    if (word.empty() || word == "right" || word == "x" || word == "speed") return Vec2{1, 0};
    if (word == "left") return Vec2{-1, 0};
    if (word == "up") return Vec2{0, -1};
    if (word == "down" || word == "y") return Vec2{0, 1};
    return {};
}

class SurfaceReader {
public:
    explicit SurfaceReader(CellSurface start) : reading{start, {}} {}

    SurfaceReading reading;

    /// With no number, the name alone was given.
    void set(std::string_view name, std::optional<double> number) {
        const std::string key = key_of(name);
        CellSurface& surface = reading.surface;
        if (key == "ice" && number != 0 && surface.friction == 1) surface.friction = ice_friction;
        if (key == "friction" && number)
            surface.friction = std::clamp(*number, least_friction, 1.0);
        if (const auto way = way_of(key)) {
            const double speed = std::clamp(number.value_or(usual_belt_speed), -1e5, 1e5);
            (way->x != 0 ? surface.conveyor.x : surface.conveyor.y) = (way->x + way->y) * speed;
        }
    }

    void set_text(std::string_view name, std::string_view text) {
        const std::string key = key_of(name);
        if (key != "ice" && key != "friction" && !way_of(key)) return;
        const std::string value = without_any(text, " \t\r\"'");
        if (value.empty() || value == "false") return;
        if (value == "true") return set(key, {});
        if (const auto number = typed_number(value)) return set(key, number);
        if (key == "conveyor" && belt_way(value)) return set(key + value, {});
        if (reading.unread.empty()) reading.unread = key + " is " + quote(value);
    }

    /// "ice", "conveyor: 40" or "friction = 0.2", each on a line or as in a JSON object.
    void set_entries(std::string_view data) {
        std::size_t start = 0;
        for (std::size_t i = 0; i <= data.size(); ++i) {
            const char c = i < data.size() ? data[i] : '\n';
            const bool decimal = c == ',' && i + 1 < data.size() && is_decimal_digit(data[i + 1]);
            if (decimal || std::string_view("\n\r,;{}").find(c) == std::string_view::npos) continue;
            const std::string_view entry = data.substr(start, i - start);
            start = i + 1;
            if (const auto sign = entry.find_first_of(":="); sign != std::string_view::npos) {
                set_text(entry.substr(0, sign), entry.substr(sign + 1));
            } else if (const auto at = entry.find_first_of("-.0123456789", entry.find(' '));
                       at != std::string_view::npos) {
                set_text(entry.substr(0, at), entry.substr(at));
            } else {
                set(entry, {});
            }
        }
    }

private:
    static std::string key_of(std::string_view name) { return without_any(name, "_- \t\"'"); }
    static std::optional<Vec2> way_of(std::string_view key) {
        constexpr std::string_view stem = "conveyor";
        return key.starts_with(stem) ? belt_way(key.substr(stem.size())) : std::nullopt;
    }
};

} // namespace

SurfaceReading read_surface(const std::string& type, const Properties& properties,
                            CellSurface start) {
    using Kind = Property::Kind;
    SurfaceReader reader(start);
    reader.set(type, {});
    for (const Property& property : properties.all) {
        if (property.kind == Kind::flag && property.number != 0) reader.set(property.name, {});
    }
    // Numbers say more than names do, in whatever order the editor keeps them.
    for (const Property& property : properties.all) {
        if (property.kind == Kind::number) reader.set(property.name, property.number);
        if (property.kind != Kind::text) continue;
        if (property.name == "data") reader.set_entries(property.text);
        reader.set_text(property.name, property.text);
    }
    return reader.reading;
}

CellSurface surface_of(const Tile& tile, Flip flip) {
    CellSurface surface = read_surface(tile.type, tile.properties).surface;
    Vec2& belt = surface.conveyor;
    if (flip.diagonal) belt = {belt.y, belt.x};
    belt = {flip.x ? -belt.x : belt.x, flip.y ? -belt.y : belt.y};
    return surface;
}

} // namespace troupe::detail
