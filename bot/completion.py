"""What a half-typed argument could become, for services that complete as one types."""

import contextlib
import re
from dataclasses import dataclass

from bot import commands
from bot.club import Club
from bot.commands import Command
from bot.commands.arguments import Argument
from bot.messages import table as table_words
from bot.tables.sitting import Sitting
from engine import notation, turns
from engine.plays import legal_plays
from engine.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Completion:
    label: str
    value: str


def completes(command: Command, argument: Argument) -> bool:
    """In play, a member may be a practice bot or "all", which no service's own list of members holds."""
    seated = argument.kind == "member" and command.group == "play"
    return seated or argument.kind == "play" or argument.name in ("table", "command")


def completions(club: Club, member: str, command: str, argument: Argument, typed: str) -> list[Completion]:
    found = []
    if argument.name == "command":
        found = [Completion(known.name, known.name) for known in commands.every()]
    elif argument.name == "table":
        sittings = (runner.sitting for runner in club.tables.values())
        found = [Completion(table_words.label(sitting).text, str(sitting.number)) for sitting in sittings]
    elif runner := club.table_of(member):
        with contextlib.suppress(Refusal):
            if argument.kind == "play":
                return _plays(runner.sitting, member, typed)
            found = (_suggesters if command == "adopt" else _cubes)(runner.sitting, member)
    return [completion for completion in found if typed.casefold() in completion.label.casefold()]


def _plays(sitting: Sitting, member: str, typed: str) -> list[Completion]:
    """The play that the text already is, then those that go on from it. Never in order of strength."""
    game = turns.live_game(sitting.table, member)
    if game.dice is None:
        return []
    plays = [notation.write(play) for play in legal_plays(game.board, game.dice)]
    begun = re.findall(r"[^\s,]+", typed.lower().replace("-", "/"))
    fitting = [play for play in plays if all(f" {word}" in f" {play}" for word in begun)]
    with contextlib.suppress(Refusal):
        fitting.insert(0, notation.write(notation.read(typed, game.board, game.dice)))
    return [Completion(play, play) for play in dict.fromkeys(fitting)]


def _cubes(sitting: Sitting, member: str) -> list[Completion]:
    game = turns.live_game(sitting.table, member)
    owed = [cube.member for cube in game.offers if game.answerer(cube) == member]
    return [Completion("all", "all")] * (len(owed) > 1) + [Completion(sitting.name(m), m) for m in owed]


def _suggesters(sitting: Sitting, member: str) -> list[Completion]:
    turns.team_game(sitting.table, member)
    return [Completion(f"{sitting.name(s.by)}: {s.play}", s.by) for s in turns.suggestions(sitting.table)]
