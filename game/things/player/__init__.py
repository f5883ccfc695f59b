"""The hero, and where he is going: checkpoints and the exit."""
