"""Input mapping and widgets, shared by the screens and the editor."""
