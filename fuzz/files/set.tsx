<tileset name="s" tilewidth="2" tileheight="2"><image source="tiles.png"/></tileset>
