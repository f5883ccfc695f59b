"""Watching a run, and taking it over."""
