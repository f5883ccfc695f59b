"""Levels that come from links, files and embedding pages."""
