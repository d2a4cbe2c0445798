"""What members learn from: their losses by kind, their quiz positions, and the club's daily position."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text

from storage.schema.base import metadata

losses = Table(
    "losses",
    metadata,
    Column("member_id", ForeignKey("members.id"), primary_key=True),
    Column("game_seq", ForeignKey("games.seq"), primary_key=True),
    Column("rated", Boolean, nullable=False),
    Column("losses", Text, nullable=False),
    Index("ix_losses_game", "game_seq"),
)

problems = Table(
    "problems",
    metadata,
    Column("member_id", ForeignKey("members.id"), primary_key=True),
    Column("xgid", Text, primary_key=True),
    Column("game_seq", ForeignKey("games.seq"), nullable=False),
    Column("made", Text, nullable=False),
    Column("best", Text, nullable=False),
    Column("loss", Double, nullable=False),
    Column("dealt", Boolean, nullable=False),  # it is the one that its member's next answer is for
    Column("due", Double),  # none until it has been answered
    Column("card", Text),  # what the scheduler knows of how well it is remembered
    Index("ix_problems_game", "game_seq"),
)

# Nothing here tells whose game a position came from.
dailies = Table(
    "dailies",
    metadata,
    Column("club_id", ForeignKey("clubs.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("xgid", Text, nullable=False),
    Column("best", Text, nullable=False),
    Column("closes_at", Double, nullable=False),
    Column("posted", Text),  # "question", and a day later "answer"
    Index("ix_dailies_position", "club_id", "xgid", unique=True),
)

votes = Table(
    "votes",
    metadata,
    Column("member_id", ForeignKey("members.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("club_id", ForeignKey("clubs.id"), nullable=False),
    Column("answer", Text, nullable=False),
    Column("loss", Double, nullable=False),
    Index("ix_votes_daily", "club_id", "number"),
)
