#pragma once

#include <troupe/content/auto_tiling.hpp>
#include <troupe/content/layout.hpp>
#include <troupe/content/properties.hpp>
#include <troupe/core/grid.hpp>
#include <troupe/core/shared_vector.hpp>
#include <troupe/gfx/font.hpp>
#include <troupe/gfx/picture.hpp>
#include <troupe/gfx/style.hpp>

#include <memory>
#include <optional>

// One model for the levels of every editor. All places are in the map's pixels, as seen on screen.
namespace troupe {

/// One of a map's tiles, and how it is flipped. The default is no tile.
class TileRef {
public:
    constexpr TileRef() = default;
    /// `index` is into `Map::tiles`. On a hexagonal map, a diagonal flip is a turn of 60 degrees.
    constexpr explicit TileRef(std::uint32_t index, Flip flip = {}, bool turn_120 = false)
        : bits_(index << 4 | (flip.x ? 1U : 0) | (flip.y ? 2U : 0) | (flip.diagonal ? 4U : 0) |
                (turn_120 ? 8U : 0)) {}

    constexpr bool operator==(const TileRef&) const = default;
    constexpr explicit operator bool() const { return index() != 0; }
    constexpr std::uint32_t index() const { return bits_ >> 4; }
    constexpr Flip flip() const { return {(bits_ & 1) != 0, (bits_ & 2) != 0, (bits_ & 4) != 0}; }
    /// Only on a hexagonal map.
    constexpr bool turn_120() const { return (bits_ & 8) != 0; }
    /// The same tile, with that flip in place of its own.
    constexpr TileRef flipped(Flip flip) const { return TileRef(index(), flip, turn_120()); }
    /// A different number for each different value.
    constexpr std::uint32_t key() const { return bits_; }

private:
    std::uint32_t bits_ = 0;

    TROUPE_FIELDS(bits_)
};

enum class Shape : std::uint8_t { rectangle, ellipse, capsule, point, polygon, polyline, text };

/// How a text object's words lie in its box.
struct TextFormat {
    Color color = black;
    Align align = Align::left;
    /// 0 at the top of the box, 0.5 in the middle and 1 at the bottom.
    double vertical_align = 0;
    bool wrap = false;
    /// The em of the editor's font, in pixels.
    int size = 16;

    TROUPE_FIELDS(color, align, vertical_align, wrap, size)
};

/// A Tiled object, an LDtk entity, or a collision shape of a tile.
struct MapObject {
    /// Unique in its map: Tiled's number, or LDtk's iid.
    std::string id{};
    std::string name{};
    /// Its class.
    std::string type{};
    Shape shape = Shape::rectangle;
    /// Its anchor, with its layer's offset included. It turns about this.
    Vec2 at{};
    Vec2 size{};
    /// Where the anchor is in its box: (0, 0) is top left and (0.5, 1) bottom centre.
    Vec2 pivot{};
    /// Radians, clockwise.
    double turn = 0;
    /// Of a polygon or polyline, from the anchor and before the turn.
    std::vector<Vec2> points{};
    /// Of a text object.
    std::string text{};
    TileRef tile{};
    bool visible = true;
    double opacity = 1;
    Properties properties{};
    TextFormat text_format{};

    /// Its box, before the turn.
    Rect box() const;
    /// Its corners in the map, after the turn. Round shapes give many; a point gives one.
    std::vector<Vec2> outline() const;
    /// Of a text object, in that font or the built-in one: at the largest whole scale whose lines
    /// are no taller than the editor's.
    TextStyle text_style(const Font* font = nullptr) const;
    /// What its words take up, before the turn. They may spill out of its box.
    Rect text_box(const Font* font = nullptr) const;

    TROUPE_FIELDS(id, name, type, shape, at, size, pivot, turn, points, text, tile, visible,
                  opacity, properties, text_format)
};

/// One tile of a tileset, as the editor describes it.
struct Tile {
    struct Step {
        std::uint32_t tile = 0; ///< index into `Map::tiles`
        std::int64_t until = 0; ///< milliseconds from the start of the animation

        TROUPE_FIELDS(tile, until)
    };

    /// Empty for a value of an LDtk IntGrid.
    Picture picture{};
    /// Moves it from standing on its cell's bottom left corner.
    Point offset{};
    /// It is scaled to its cell.
    bool fills_cell = false;
    /// When it is scaled, it keeps its proportions.
    bool keeps_shape = false;
    std::string type{};
    Properties properties{};
    /// From the picture's top left corner.
    std::vector<MapObject> collision{};
    std::vector<Step> animation{};
    /// Which of `Map::tilesets` it is from, and its number there.
    int tileset = -1;
    int id = 0;

    TROUPE_FIELDS(picture, offset, fills_cell, keeps_shape, type, properties, collision, animation,
                  tileset, id)
};

/// A named run of a map's tiles.
struct Tileset {
    std::string name{};
    Properties properties{};
    /// Its tiles are these of `Map::tiles`, in order of their ids.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    /// For `Stage::set_terrain`.
    std::vector<detail::TerrainSet> terrain_sets{};

    TROUPE_FIELDS(name, properties, first, count, terrain_sets)
};

/// What is drawn off the grid, or on top of a tile: a tile object, a text object or an LDtk tile.
struct Decal {
    /// None for a text object.
    TileRef tile{};
    /// The box that the picture fills, before it turns about `pivot`. The layer's offset is in it.
    Rect box{};
    Vec2 pivot{};
    double turn = 0;
    double alpha = 1;
    /// The index of its object in the layer, or -1 if it belongs to `cell`.
    int object = -1;
    Point cell{};
    /// Of a tile that a rule painted at `cell`: those of a higher rank are drawn later.
    int rank = 0;

    TROUPE_FIELDS(tile, box, pivot, turn, alpha, object, cell, rank)
};

/// Decals in drawing order, which finds those in view without looking at the others.
class Decals {
public:
    Decals() = default;
    explicit Decals(std::vector<Decal> decals);

    const std::vector<Decal>& all() const { return decals_; }
    /// In drawing order.
    std::vector<const Decal*> in(Area view) const;

private:
    struct Filed {
        int level, row, column;
        std::uint32_t decal;
        auto operator<=>(const Filed&) const = default;
    };

    std::vector<Decal> decals_;
    std::vector<Filed> filed_;
    int levels_ = 0;
};

/// Groups are flattened: each layer has its groups' offset, opacity, tint and parallax in its own.
struct Layer {
    enum class Kind : std::uint8_t { tiles, objects, image };

    Kind kind = Kind::tiles;
    std::string name{};
    std::string type{};
    /// The names of the groups that it is in, outermost first.
    std::vector<std::string> groups{};
    bool visible = true;
    double opacity = 1;
    Color tint = white;
    Blend blend = Blend::normal;
    Vec2 offset{};
    /// How much it moves with the camera: 1 as the world does, 0 not at all.
    Vec2 parallax{1, 1};
    Properties properties{};

    Layout layout{};
    Grid<TileRef> cells{};
    /// Holds the picture of any of its cells, from the cell's corner.
    Area ink{};
    /// Drawn after the cells.
    Decals decals{};
    std::vector<MapObject> objects{};
    /// Of an image layer, which can repeat across and down.
    Picture image{};
    bool repeat_x = false;
    bool repeat_y = false;
    /// Nothing of it is drawn outside this, as at the edge of an LDtk level.
    std::optional<Area> clip{};
    /// Of an LDtk layer: they paint it again when `Stage::set_tile` changes their IntGrid.
    detail::AutoRules rules{};

    /// Whether that is its own name or one of its groups'.
    bool is_called(std::string_view wanted) const;

    TROUPE_FIELDS(kind, name, type, groups, visible, opacity, tint, blend, offset, parallax,
                  properties, layout, cells, ink, decals, objects, image, repeat_x, repeat_y, clip,
                  rules)
};

/// One level of an LDtk project or a Tiled world, known without loading it.
struct LevelInfo {
    struct Neighbour {
        std::string id{};
        /// n, s, w, e, a corner such as "ne", "o" for overlapping, or "<" and ">" for depth.
        std::string direction{};

        TROUPE_FIELDS(id, direction)
    };

    std::string name{};
    /// Unique in the file: LDtk's iid, or the map's path.
    std::string id{};
    /// Its world's name, in an LDtk project with several.
    std::string world{};
    /// Where it lies in its world, in pixels.
    Area area{};
    std::vector<Neighbour> neighbours{};
    /// Its floor, where LDtk's levels lie over each other. Higher is above.
    int depth = 0;

    TROUPE_FIELDS(name, id, world, area, neighbours, depth)
};

namespace detail {
class MapIndex;

/// From a map to its index, while it has one. A copy may be changed, and so gets none.
struct MapIndexLink {
    MapIndexLink() = default;
    MapIndexLink(const MapIndexLink& /*other*/) noexcept {}
    MapIndexLink& operator=(const MapIndexLink& other) noexcept {
        if (this != &other) index.reset();
        return *this;
    }
    ~MapIndexLink() = default;

    mutable std::weak_ptr<const MapIndex> index;
};
} // namespace detail

/// One level: its layers, the tiles that they use, and its objects. It never changes once it is
/// loaded or while a stage is on it, and its objects and tiles are then found through an index. A
/// game may change a copy, which is searched instead.
struct Map {
    /// The file that it was loaded as, if it was, and the level in that file.
    std::string id{};
    LevelInfo level{};
    std::string type{};
    Layout layout{};
    /// What it covers, in cells.
    Area cells{};
    /// In pixels.
    Area bounds{};
    Color background = transparent;
    /// A layer with parallax is where the editor has it when the view's centre is here.
    Vec2 parallax_origin{};
    Properties properties{};
    std::vector<Tileset> tilesets{};
    /// The first is a blank that stands for no tile. A pack's maps with the same tilesets share
    /// these.
    SharedVector<Tile> tiles{Tile{}};
    /// Bottom first.
    std::vector<Layer> layers{};
    detail::MapIndexLink index_link{};

    /// One with no tiles and no layers, for a game to fill.
    static Map blank(Size cells, Layout layout = {});
    /// One of that many cells, with the same tilesets, layers and rules, and nothing in them.
    Map emptied(Size size) const;
    /// An empty tile layer, beneath the layer `below` or else on top. Gives its index.
    int add_layer(const std::string& name, std::optional<int> below = {});
    /// Cuts the picture into tiles of a cell's size, numbered from 0, row by row.
    void add_tileset(const std::string& name, const Picture& sheet);

    const Tile& tile(TileRef ref) const { return tiles.at(ref.index()); }
    /// The tile that is showing after that many milliseconds of its animation.
    const Tile& frame_of(TileRef ref, std::int64_t milliseconds) const;
    /// Each of these refuses what it cannot find, giving the nearest name.
    TileRef find_tile(std::string_view tileset, int tile_id) const;
    /// The first tile of that class.
    TileRef find_tile(std::string_view tile_type) const;
    int layer_index(std::string_view name) const;
    /// By name, or else by id. Also refuses a name that several share.
    const MapObject& object(std::string_view name) const;
    /// All of a class, in the order of the file.
    std::vector<const MapObject*> objects_of(std::string_view object_type) const;

    /// A tile object's tile, stretched over its box and moved by its tileset's offset.
    Decal decal_of(const MapObject& tile_object) const;
    /// The box that a tile's picture fills, from the corner of a cell of that size.
    static Rect box_in_cell(const Tile& tile, Flip flip, Vec2 cell);
    /// Holds every frame of the tile, from the corner of its cell.
    Area ink_of(TileRef ref, const Layout& in) const;

    TROUPE_FIELDS(level, type, layout, cells, bounds, background, parallax_origin, properties,
                  tilesets, tiles, layers)
};

} // namespace troupe
