"""Further ways out of a level, besides its exit."""
