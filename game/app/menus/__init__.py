"""The title, and the menus that it opens."""
