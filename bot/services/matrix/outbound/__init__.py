"""From the clubs' posts to events in rooms."""
