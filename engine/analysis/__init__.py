"""Judging play and dice."""
