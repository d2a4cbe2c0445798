"""The terminal as a chat service: a whole club on standard input, or one player at a prompt."""
