"""Echo pads, which record a player and then send out a double to do the same."""
