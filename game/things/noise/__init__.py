"""Noise, which any event can make and enemies hear, and the speakers that make it to order."""
