"""A club: its settings, its members, their limits, and which table a command means."""
