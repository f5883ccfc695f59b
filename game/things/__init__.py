"""A folder for each family of things. `game.families` lists them, and says what each holds."""
