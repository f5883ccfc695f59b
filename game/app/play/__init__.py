"""Playing a stage, whoever it belongs to."""
