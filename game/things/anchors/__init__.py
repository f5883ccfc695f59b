"""Anchors, which pull the hero through the air."""
