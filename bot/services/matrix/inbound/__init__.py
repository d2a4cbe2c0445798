"""From what members send to the clubs' requests."""
