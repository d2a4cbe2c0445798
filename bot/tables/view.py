"""A table as anybody may see it."""

from bot.chat.view import TableView
from bot.tables.state import TableState
from engine.waiting import turn_of, waiting


def view(state: TableState) -> TableView:
    table, game = state.table, state.table.game
    members = {member: state.name(member) for member in table.members}
    about = (state.number, state.title, state.channel, table.options, table.phase, members)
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
