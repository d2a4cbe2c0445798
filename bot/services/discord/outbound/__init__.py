"""From the clubs to Discord: posts and answers."""
