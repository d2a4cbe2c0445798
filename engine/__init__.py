"""Backgammon and the chouette as pure functions: no clock, no event loop, no chat. Private."""
