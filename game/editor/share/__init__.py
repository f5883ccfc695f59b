"""Handing a level over: its names, its card, its link and its file."""
