"""Which table a command means. When it could mean two, it is refused with the list, and never guessed."""

from collections.abc import Sequence

from bot.tables.open_tables import OpenTables
from bot.tables.runner import Runner
from engine.refusal import Refusal


def own(tables: OpenTables, member: str, pointed: int | None) -> Runner:
    """For a player's command. `pointed` is the table that it names, or else the one in view."""
    seated = tables.of(member)
    if not seated:
        raise Refusal("You are not sitting at a table. `/sit` joins one.")
    if pointed is not None:
        if runner := next((runner for runner in seated if runner.number == pointed), None):
            return runner
        raise Refusal(f"You are not sitting at table {pointed}, but at {_numbers(seated)}.")
    shown = [runner for runner in seated if member in runner.state.shown_next]
    live = [runner for runner in seated if not runner.state.slow]
    waiting = [runner for runner in seated if runner.state.waits_for(member)]
    if shown:
        likeliest = shown + [runner for runner in live if runner in waiting and runner not in shown]
    else:
        likeliest = live or waiting or seated
    if len(likeliest) > 1:
        raise ambiguous(likeliest)
    return likeliest[0]


def watched(tables: OpenTables, member: str, pointed: int | None) -> Runner:
    """For anybody's command: the one named or in view, their own, or the only one."""
    if pointed is not None:
        if pointed not in tables:
            raise Refusal(f"There is no open table {pointed}. `/tables` lists those that are.")
        return tables[pointed]
    if tables.of(member):
        return own(tables, member, None)
    if len(tables) != 1:
        raise Refusal(
            "Say which table: `/tables` lists them." if tables else "No table is open. `/sit` opens one."
        )
    return next(iter(tables.values()))


def ambiguous(runners: Sequence[Runner]) -> Refusal:
    return Refusal(
        f"That could mean {_numbers(runners, 'or')}, so nothing was done. Add `table:{runners[0].number}`"
        " to it, or use the buttons or the thread of the table that you mean."
    )


def _numbers(runners: Sequence[Runner], joint: str = "and") -> str:
    *others, last = (str(runner.number) for runner in runners)
    return f"table {', '.join(others)} {joint} {last}" if others else f"table {last}"
