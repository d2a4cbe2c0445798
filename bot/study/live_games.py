"""Keeping the engine out of games that are being played, in any club that this process serves."""

from collections.abc import Iterable

from bot.clubs.directory import Directory
from engine.board import Board
from engine.position import Position
from engine.refusal import Refusal


def check_not_playing(directory: Directory, member: str) -> None:
    for runner in directory.runners():
        table = runner.table
        if table.game and table.rated and table.seat(member) and member in table.game.order:
            raise Refusal("The engine keeps quiet while you are in a ladder game. Ask again when it ends.")


def check_not_live(directory: Directory, asked: Iterable[Position]) -> None:
    """Or an onlooker could ask on a player's behalf. Only a roll other than the live one is no help."""
    rolls: dict[Board, list[set[int]]] = {}
    for runner in directory.runners():
        if game := runner.table.game:
            rolls.setdefault(game.board, []).append(set(game.dice or ()))
    for each in asked:
        if any(not (live and each.dice) or live == set(each.dice) for live in rolls.get(each.board, ())):
            raise Refusal("That position is on the board in a game that is being played. Ask again later.")
