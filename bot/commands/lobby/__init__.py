"""Finding a game, and finding one's way about the club."""
