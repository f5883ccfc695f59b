"""A deadly level that rises."""
