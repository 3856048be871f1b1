#pragma once

#include "stage/layer_painter.hpp"

#include <span>
#include <vector>

namespace troupe::detail {

/// Draws whole layers. Those whose cells lie right on each other are drawn together, cell by cell,
/// so that a pixel is stored once and a tile under an opaque one is left out.
class LayerPile {
public:
    /// Whether the layer can go on top. An empty pile takes any.
    bool takes(const LayerPainter& painter) const;
    /// One that it takes, and whose painter was given the same canvas as the others.
    void add(LayerPainter painter) { painters_.push_back(std::move(painter)); }
    bool empty() const { return painters_.empty(); }
    /// Leaves it empty.
    void draw();

private:
    /// Whether its cells are a grid that no tile reaches out of, so that any order will do.
    static bool keeps_to_cells(const LayerPainter& painter);
    static void draw_alone(LayerPainter& painter);
    static void draw_sampled(LayerPainter& painter);
    void draw_together();

    std::vector<LayerPainter> painters_; // bottom first
};

} // namespace troupe::detail
