"""Null Route: a hacking stealth platformer."""
