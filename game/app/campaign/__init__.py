"""The campaign: choosing a level, playing it, and what it earns."""
