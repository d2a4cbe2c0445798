"""Pure functions from facts to messages."""
