"""What players say during a game."""
