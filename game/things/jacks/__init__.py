"""Jacks, whose plugs the player moves from one device to another."""
