"""Leagues, knockouts and Swiss events that run themselves, and keeping the ratings up to date."""
