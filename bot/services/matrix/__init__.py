"""Clubs on Matrix: a room is a club, a thread is a table, and a private room is a team's chat."""
