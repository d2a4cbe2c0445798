"""What any member can ask about conduct and privacy."""
