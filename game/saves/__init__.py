"""What the player has done and chosen, kept safe between visits."""
