"""What a half-typed argument could become, for services that complete as one types."""

import contextlib
import re

from bot import commands
from bot.chat.requests import Completion, Request
from bot.clubs import table_meant
from bot.clubs.club import Club
from bot.tables.state import TableState
from bot.wording import table as table_words
from engine import notation, turns
from engine.plays import legal_plays
from engine.refusal import Refusal


def completions(club: Club, request: Request, argument: str, typed: str) -> list[Completion]:
    found, member = [], request.member.id
    if argument == "command":
        found = [Completion(known.name, known.name) for known in commands.every()]
    elif argument == "table":
        found = [Completion(table_words.label(r.state).text, str(r.number)) for r in club.tables.values()]
    else:
        with contextlib.suppress(Refusal):
            state = table_meant.own(club.tables, member, request.table).state
            if argument == "play":
                return _plays(state, member, typed)
            found = (_suggesters if request.command == "adopt" else _cubes)(state, member)
    return [completion for completion in found if typed.casefold() in completion.label.casefold()]


def _plays(state: TableState, member: str, typed: str) -> list[Completion]:
    """The play that the text already is, then those that go on from it. Never in order of strength."""
    game = turns.live_game(state.table, member)
    if game.dice is None:
        return []
    plays = [notation.write(play) for play in legal_plays(game.board, game.dice)]
    begun = re.findall(r"[^\s,]+", typed.lower().replace("-", "/"))
    fitting = [play for play in plays if all(f" {word}" in f" {play}" for word in begun)]
    with contextlib.suppress(Refusal):
        fitting.insert(0, notation.write(notation.read(typed, game.board, game.dice)))
    return [Completion(play, play) for play in dict.fromkeys(fitting)]


def _cubes(state: TableState, member: str) -> list[Completion]:
    game = turns.live_game(state.table, member)
    owed = [cube.member for cube in game.offers if game.answerer(cube) == member]
    return [Completion("all", "all")] * (len(owed) > 1) + [Completion(state.name(m), m) for m in owed]


def _suggesters(state: TableState, member: str) -> list[Completion]:
    turns.team_game(state.table, member)
    return [Completion(f"{state.name(s.by)}: {s.play}", s.by) for s in turns.suggestions(state.table)]
