"""Reports, void games and erasure. Who is a moderator, and every sanction, is the chat's own."""
