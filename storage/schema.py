"""The tables of the database. A change here needs a migration in `migrations/versions`.

Times are seconds since the epoch, UTC. `external_id` is a chat service's own name for something.
Flags, reports and rulings name members by that id, since they may outlast a member's row.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)

FACES = [f"face_{face}" for face in range(1, 7)]
_DONE = text("result IS NOT NULL")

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
    Column("name", Text, nullable=False),  # blank for one who is known by id alone
    Column("folded_name", Text, nullable=False),  # SQLite can fold the case of ASCII alone
    Column("tier", Text, nullable=False),
    Column("seed", Text, nullable=False),
    Column("status", Text, nullable=False, server_default="active"),
    Column("until", Double),  # when a timeout ends
    Column("pseudonym", Text),  # only while their records are being rewritten
    # Running totals, kept up as games end, so that no command has to add up a club's history.
    *(
        Column(total, Integer, nullable=False, server_default="0")
        for total in ("points", "games", *FACES, "turns", "doubles")
    ),
    Index("ix_members_external", "club_id", "external_id", unique=True),
    Index("ix_members_name", "club_id", "folded_name"),
)
# It holds all that the ladder's order depends on, so skipping to a page reads no member's row.
Index("ix_members_points", members.c.club_id, members.c.points.desc(), *members.c["id", "games", "status"])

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
    Index("ix_players_game", "game_seq"),
)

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

outbox = Table(
    "outbox",
    metadata,
    Column("seq", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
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

# A game that waits for a worker, or whose result waits for its club.
measuring_jobs = Table(
    "measuring_jobs",
    metadata,
    Column("game_seq", ForeignKey("games.seq"), primary_key=True),
    Column("club_id", ForeignKey("clubs.id"), nullable=False),
    Column("holder", Text),
    Column("free_at", Double, nullable=False, server_default="0"),  # when its lease ends
    Column("result", Text),
    Index("ix_measuring_jobs_done", "game_seq", sqlite_where=_DONE, postgresql_where=_DONE),
)

measurements = Table(
    "measurements",
    metadata,
    Column("member_id", ForeignKey("members.id"), primary_key=True),
    Column("rated", Boolean, primary_key=True),
    Column("game_seq", ForeignKey("games.seq"), primary_key=True),
    Column("measurement", Text, nullable=False),
    Index("ix_measurements_game", "game_seq"),
)

# The running totals of `measurements`.
forms = Table(
    "forms",
    metadata,
    Column("member_id", ForeignKey("members.id"), primary_key=True),
    Column("rated", Boolean, primary_key=True),
    Column("games", Integer, nullable=False),
    Column("decisions", Integer, nullable=False),
    Column("agreed", Integer, nullable=False),
    Column("lost", Double, nullable=False),
)

flags = Table(
    "flags",
    metadata,
    Column("club_id", ForeignKey("clubs.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("member", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("state", Text, nullable=False, server_default="open"),
    Column("through", Integer, nullable=False),  # no game up to this one counts towards another of its kind
    Column("evidence", Text),  # none once it is judged and its member is forgotten
    Index("ix_flags_state", "club_id", "state", "number"),
    Index("ix_flags_member", "club_id", "member"),
)

reports = Table(
    "reports",
    metadata,
    Column("club_id", ForeignKey("clubs.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("at", Double, nullable=False),
    Column("state", Text, nullable=False, server_default="open"),
    Column("message_id", Text, nullable=False),  # this and the rest are blank if no message was pointed at
    Column("link", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("author_name", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("sent_at", Double, nullable=False),
    Index("ix_reports_state", "club_id", "state", "number"),
    Index("ix_reports_message", "club_id", "message_id"),
    Index("ix_reports_author", "club_id", "author"),
)

# Each time that somebody asked for a report.
complaints = Table(
    "complaints",
    metadata,
    Column("seq", Integer, primary_key=True),
    Column("club_id", ForeignKey("clubs.id"), nullable=False),
    Column("report", Integer, nullable=False),
    Column("reporter", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("reason", Text, nullable=False),
    Column("edited", Text, nullable=False),  # the message by then, if it had changed
    Index("ix_complaints_report", "club_id", "report"),
    Index("ix_complaints_reporter", "club_id", "reporter", "at"),
)

rulings = Table(
    "rulings",
    metadata,
    Column("seq", Integer, primary_key=True),
    Column("club_id", ForeignKey("clubs.id"), nullable=False),
    Column("at", Double, nullable=False),
    Column("moderator", Text, nullable=False),
    Column("matter", Text, nullable=False),  # "report 3", "flag 1" or "game 7K3QX2"
    Column("member", Text, nullable=False),  # whom it concerned, if any one member
    Column("action", Text, nullable=False),
    Column("minutes", Integer, nullable=False),  # of a timeout
    Column("reason", Text, nullable=False),
    Index("ix_rulings_club", "club_id", "seq"),
    Index("ix_rulings_matter", "club_id", "matter"),
)

blots_runs = Table(
    "blots_runs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("member_id", ForeignKey("members.id"), nullable=False),
    Column("men", Integer, nullable=False),
    Column("faces", Integer, nullable=False),
    Column("server_seed", Text, nullable=False),  # live until the run has a score
    Column("client_seed", Text, nullable=False),
    Column("plays", Text, nullable=False),
    Column("score", Integer),
    Index("ix_blots_runs_member", "member_id", "score"),
)
