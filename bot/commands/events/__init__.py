"""Ratings, seasons and competitions."""
