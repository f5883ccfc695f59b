"""The level editor and the share dialog. `model` makes the edits; the rest shows them."""
