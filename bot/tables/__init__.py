"""Live tables: their state, clocks and practice bots."""
