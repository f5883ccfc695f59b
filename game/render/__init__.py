"""Drawing. Reads the simulation and never writes it."""
