"""What a level is: its format, its tile map, and the runs recorded on it."""
