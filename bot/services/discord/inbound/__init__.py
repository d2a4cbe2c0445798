"""From Discord to the clubs: what members type and press."""
