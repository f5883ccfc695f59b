"""This family has no events of its own. A line is heard as it is shown."""
