"""What moves bodies about: elevators, crates, bumpers and teleporters."""
