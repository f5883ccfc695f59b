"""Ways across the tiles, and the search for the cheapest."""
