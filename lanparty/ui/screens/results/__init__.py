"""What follows a match, a round, a cup and a night."""
