"""Leagues, knockouts and Swiss events: who plays whom, what follows from a result, and the standings."""
