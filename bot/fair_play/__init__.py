"""Measuring how members play, and flagging what a moderator should look at."""
