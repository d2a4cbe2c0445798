"""Which table a command means."""

from bot.tables.open_tables import OpenTables
from bot.tables.runner import Runner
from engine.refusal import Refusal


def own(tables: OpenTables, member: str, in_view: int | None) -> Runner:
    """For a player's command: their table, and never another than the one in view."""
    if not (seated := tables.of(member)):
        raise Refusal("You are not sitting at a table. `/sit` joins one.")
    if in_view not in (None, seated[0].number):
        raise Refusal(f"This is table {in_view}, and you are sitting at table {seated[0].number}.")
    return seated[0]


def watched(tables: OpenTables, member: str, number: int | None) -> Runner:
    """For anybody's command: the one named or in view, their own, or the only one."""
    if number:
        if number not in tables:
            raise Refusal(f"There is no open table {number}. `/tables` lists those that are.")
        return tables[number]
    if tables.of(member):
        return own(tables, member, None)
    if len(tables) != 1:
        raise Refusal(
            "Say which table: `/tables` lists them." if tables else "No table is open. `/sit` opens one."
        )
    return next(iter(tables.values()))
