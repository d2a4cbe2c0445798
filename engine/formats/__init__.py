"""Other programs' ways of writing positions and games."""
