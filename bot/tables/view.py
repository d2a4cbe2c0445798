"""What anybody may know about a table. It has no place for a server seed."""

from dataclasses import dataclass

from bot.tables.sitting import Sitting
from engine.cubes import Cube
from engine.position import Position
from engine.table import Options, Phase
from engine.waiting import Wait, turn_of, waiting


@dataclass(frozen=True, slots=True)
class TableView:
    number: int
    title: str  # the host's name for it, or blank
    channel: str
    options: Options
    phase: Phase
    members: dict[str, str]  # seated, by id, with their names; practice bots are not members
    order: tuple[str, ...]  # of the live game; between games, of the next
    game: str | None = None
    turn: str = ""  # the `decision` of a choice that belongs to this turn
    position: Position | None = None  # on the captain's cube
    mover: str = ""
    cubes: tuple[Cube, ...] = ()  # the live ones
    waiting: tuple[Wait, ...] = ()
    team: tuple[str, ...] = ()  # the members who may read the live game's team chat

    @property
    def label(self) -> str:
        return f"Table {self.number}" + (f": {self.title}" if self.title else "")

    @property
    def box(self) -> str | None:
        return self.order[0] if self.game else None


def view(sitting: Sitting) -> TableView:
    table, game = sitting.table, sitting.table.game
    members = {member: sitting.name(member) for member in table.members}
    about = (sitting.number, sitting.title, sitting.channel, table.options, table.phase, members)
    if game is None:
        return TableView(*about, table.next_order)
    return TableView(
        *about,
        game.order,
        game.id,
        turn_of(game),
        game.position(),
        game.mover,
        game.live_cubes,
        waiting(table),
        table.team,
    )
