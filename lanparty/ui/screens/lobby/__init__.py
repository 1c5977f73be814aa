"""A room before a match or a cup."""
