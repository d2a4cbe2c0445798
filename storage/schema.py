"""The tables of the database. A change here needs a migration in `migrations/versions`.

Times are seconds since the epoch, UTC. `external_id` is a chat service's own name for something.
"""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, MetaData, Table, Text

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)

FACES = [f"face_{face}" for face in range(1, 7)]

clubs = Table(
    "clubs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("service", Text, nullable=False),
    Column("external_id", Text, nullable=False),
    Column("settings", Text, nullable=False, server_default="{}"),
    Column("last_table", Integer, nullable=False, server_default="0"),
    Index("ix_clubs_external", "service", "external_id", unique=True),
)

members = Table(
    "members",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("club_id", ForeignKey("clubs.id"), nullable=False),
    Column("external_id", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("tier", Text, nullable=False),
    Column("seed", Text, nullable=False),
    Column("status", Text, nullable=False, server_default="active"),
    # Running totals, kept up as games end, so that no command has to add up a club's history.
    *(
        Column(total, Integer, nullable=False, server_default="0")
        for total in ("points", "games", *FACES, "turns", "doubles")
    ),
    Index("ix_members_external", "club_id", "external_id", unique=True),
    Index("ix_members_points", "club_id", "points"),
)

tables = Table(
    "tables",
    metadata,
    Column("club_id", ForeignKey("clubs.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("snapshot", Text, nullable=False),  # holds live server seeds
)

# An id is taken when its commitment is made, long before the game has a record.
game_ids = Table("game_ids", metadata, Column("id", Text, primary_key=True))

games = Table(
    "games",
    metadata,
    Column("seq", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("club_id", ForeignKey("clubs.id"), nullable=False),
    Column("table_number", Integer, nullable=False),
    Column("match_id", Text),
    Column("rated", Boolean, nullable=False),
    Column("ended_at", Double, nullable=False),
    Column("record", Text, nullable=False),
    Column("suggestions", Text, nullable=False),
    Index("ix_games_club", "club_id", "seq"),
    Index("ix_games_match", "match_id"),
)

players = Table(
    "players",
    metadata,
    Column("member_id", ForeignKey("members.id"), primary_key=True),
    Column("game_seq", ForeignKey("games.seq"), primary_key=True),
)

ladder_entries = Table(
    "ladder_entries",
    metadata,
    Column("key", Text, primary_key=True),  # a game's id; for a match, that of its first game
    Column("member_id", ForeignKey("members.id"), primary_key=True),
    Column("points", Integer, nullable=False),
    Column("at", Double, nullable=False),
)

outbox = Table(
    "outbox",
    metadata,
    Column("seq", Integer, primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    Column("club_id", ForeignKey("clubs.id"), nullable=False),
    Column("post", Text, nullable=False),
)

requests = Table(
    "requests",
    metadata,
    Column("service", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("at", Double, nullable=False),
    Index("ix_requests_at", "at"),
)

service_notes = Table(
    "service_notes",
    metadata,
    Column("service", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
