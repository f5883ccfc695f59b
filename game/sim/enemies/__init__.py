"""Enemies: behaviour graphs, and the senses, actions and effects that the graphs name."""
