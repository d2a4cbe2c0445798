"""Looking back at games and positions, and the solitaire."""
