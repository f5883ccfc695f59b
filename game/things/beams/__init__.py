"""What acts at a distance: lasers, fans and lamps."""
