"""Each module advances one aspect of the world by one tick."""
