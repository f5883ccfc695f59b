"""Art, behaviour graphs and scores, as text."""
