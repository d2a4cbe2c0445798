"""The club's results, and what follows from them: the ladder, its seasons and the ratings."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text, false

from storage.schema.base import metadata

ladder_entries = Table(
    "ladder_entries",
    metadata,
    Column("key", Text, primary_key=True),  # a game's id; for a match, that of its first game
    Column("member_id", ForeignKey("members.id"), primary_key=True),
    Column("points", Integer, nullable=False),
    Column("games", Integer, nullable=False, server_default="1"),  # 0 once its member is forgotten
    Column("at", Double, nullable=False),
    Column("is_match", Boolean, nullable=False, server_default=false()),
    Column("season", Integer, nullable=False, server_default="0"),  # how many had ended by then
    Index("ix_ladder_entries_member", "member_id", "season", "is_match", "points", "games"),
)

rungs = Table(
    "rungs",
    metadata,
    Column("club_id", ForeignKey("clubs.id"), primary_key=True),
    Column("points", Integer, primary_key=True),
    Column("members", Integer, nullable=False),  # how many the ladder lists with that score
)

# Only those that have ended. The members' own totals are the running season's.
seasons = Table(
    "seasons",
    metadata,
    Column("club_id", ForeignKey("clubs.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("ended_at", Double, nullable=False),
)

# A rating outlives its member, since working out their opponents' ratings again needs it.
ratings = Table(
    "ratings",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("club_id", ForeignKey("clubs.id"), nullable=False),
    Column("member_id", ForeignKey("members.id"), unique=True),
    Column("value", Double, nullable=False),
    Column("experience", Integer, nullable=False),
    Index("ix_ratings_value", "club_id", "value", "experience", "member_id"),
)

matches = Table(
    "matches",
    metadata,
    Column("seq", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),  # that of its first game
    Column("club_id", ForeignKey("clubs.id"), nullable=False),
    Column("table_number", Integer, nullable=False),
    Column("event", Integer),
    Column("length", Integer, nullable=False),
    Column("how", Text, nullable=False),
    Column("played", Boolean, nullable=False),
    Column("winner_seat", Integer, nullable=False),
    Column("winner_score", Integer, nullable=False),
    Column("loser_score", Integer, nullable=False),
    Column("winner", ForeignKey("ratings.id"), nullable=False),
    Column("loser", ForeignKey("ratings.id"), nullable=False),
    Column("at", Double, nullable=False),
    Column("void", Boolean, nullable=False, server_default=false()),
    Index("ix_matches_club", "club_id", "seq"),
    Index("ix_matches_event", "club_id", "event"),
    Index("ix_matches_winner", "winner", "loser"),
)

# A player's rating after each of their rated matches.
rating_steps = Table(
    "rating_steps",
    metadata,
    Column("rating_id", ForeignKey("ratings.id"), primary_key=True),
    Column("match_seq", ForeignKey("matches.seq"), primary_key=True),
    Column("won", Boolean, nullable=False),
    Column("value", Double, nullable=False),
    Column("experience", Integer, nullable=False),
)

# After a void: the first match whose ratings have yet to be worked out again.
stale_ratings = Table(
    "stale_ratings",
    metadata,
    Column("club_id", ForeignKey("clubs.id"), primary_key=True),
    Column("match_seq", Integer, nullable=False),
)

# That somebody was forgotten, and after which game, but not under which pseudonym.
recusals = Table(
    "recusals",
    metadata,
    Column("club_id", ForeignKey("clubs.id"), primary_key=True),
    Column("digest", Text, primary_key=True),  # of their id in the chat
    Column("game_seq", Integer, nullable=False),
)
