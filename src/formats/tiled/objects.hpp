#pragma once

#include "formats/tiled/tilesets.hpp"

namespace troupe::formats::tiled {

/// The template file that the value names.
Node read_template(const Node& reference, FileSource& files);
/// Tiled's templates do not nest, so one that tries to is damaged.
void refuse_nested_template(const Node& root);

/// An object as the file has it, but for its tile. What `own` leaves out comes from `model`, which
/// is its template's object or else itself.
MapObject read_shape(const Node& own, const Node& model, PropertyReader& properties);
/// Takes an object of an isometric grid to the screen. A flat shape becomes a polygon.
void project(MapObject& object, const Layout& layout);

/// Reads the objects of a map's layers.
class Objects {
public:
    Objects(const Map& map, Tilesets& tilesets, PropertyReader& properties, Reading& reading)
        : map_(map), tilesets_(tilesets), properties_(properties), reading_(reading) {}

    void read(const Node& source, const Tilesets::Numbering& numbering, Layer& layer);

private:
    struct Template {
        Node object;
        Tilesets::Numbering numbering;
    };

    MapObject read_object(const Node& own, const Tilesets::Numbering& numbering);
    const Template& template_named(const Node& reference);
    void wear_tile(MapObject& object, TileRef ref) const;

    const Map& map_;
    Tilesets& tilesets_;
    PropertyReader& properties_;
    Reading& reading_;
    std::map<Path, Template> templates_;
};

} // namespace troupe::formats::tiled
