#include "support/files.hpp"

namespace troupe::test {

using LdtkLevel = Files;

TEST_F(LdtkLevel, NoTileShowsOutsideItAndItKnowsItsDepth) {
    const auto map = load("a.ldtk", R"({"jsonVersion": "1.5.3",
        "defs": {"layers": [{"identifier": "Art", "uid": 2, "type": "AutoLayer"}],
                 "tilesets": [{"identifier": "Tiles", "uid": 1, "relPath": "tiles.png", "pxWid": 8, "pxHei": 2, "tileGridSize": 2}]},
        "levels": [{"identifier": "Cellar", "iid": "a", "worldDepth": -1, "pxWid": 4, "pxHei": 2, "layerInstances": [
            {"__identifier": "Art", "__type": "AutoLayer", "__cWid": 2, "__cHei": 1, "__gridSize": 2, "__tilesetDefUid": 1, "layerDefUid": 2,
             "autoLayerTiles": [{"px": [0, 0], "src": [2, 0]}, {"px": [0, -2], "src": [4, 0]}, {"px": [3, 1], "src": [6, 0]}]}]}]})");
    EXPECT_EQ(rendered(*map, Area{-1, -1, 6, 4}), "...... .rr... .rr.b. ......");
    EXPECT_EQ(assets()->levels("a.ldtk").at(0).depth, -1);
}

} // namespace troupe::test
