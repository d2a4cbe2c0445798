"""The ladder."""

from sqlalchemy import Column, Double, ForeignKey, Index, Integer, Table, Text

from storage.schema.base import metadata

ladder_entries = Table(
    "ladder_entries",
    metadata,
    Column("key", Text, primary_key=True),  # a game's id; for a match, that of its first game
    Column("member_id", ForeignKey("members.id"), primary_key=True),
    Column("points", Integer, nullable=False),
    Column("games", Integer, nullable=False, server_default="1"),  # 0 once its member is forgotten
    Column("at", Double, nullable=False),
    Index("ix_ladder_entries_member", "member_id"),
)

rungs = Table(
    "rungs",
    metadata,
    Column("club_id", ForeignKey("clubs.id"), primary_key=True),
    Column("points", Integer, primary_key=True),
    Column("members", Integer, nullable=False),  # how many the ladder lists with that score
)
