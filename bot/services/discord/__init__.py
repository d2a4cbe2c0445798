"""Discord: a server is a club, a table is a card with a thread under it, and a choice is a button."""
