"""What only moderators may do."""
