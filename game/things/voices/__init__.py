"""The story, told in play: radios, the actors of scenes, and hints."""
