"""The level on the screen: its terrain, things and guides, at any zoom."""
