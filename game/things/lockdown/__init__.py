"""Lockdown: the player is the building, and intruders come for its loot."""
