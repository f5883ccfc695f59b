"""This family has no events of its own."""
