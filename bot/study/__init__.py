"""Learning from games that are over. The engine's view is never given of a game in play."""
