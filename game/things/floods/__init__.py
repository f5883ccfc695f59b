"""Water, and levels of it or of something deadly that rise."""
