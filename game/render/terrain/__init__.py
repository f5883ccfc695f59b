"""Greeblizers, which turn rectangles of meaning into scenery. See docs/greeblizers.md."""
