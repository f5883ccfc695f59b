"""What writes itself into the tiles: doors, and blocks that crumble or break."""
