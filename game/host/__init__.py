"""Everything outside the game, behind one protocol: a browser page or a desktop window."""
