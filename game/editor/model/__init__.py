"""A level being edited, and everything that can be done to it. No pygame."""
