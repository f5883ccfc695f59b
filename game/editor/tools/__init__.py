"""What presses and keys do to the level: a class for each tool, and the bench that they share."""
