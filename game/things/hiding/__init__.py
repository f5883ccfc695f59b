"""Lockers, which a player can hide in."""
