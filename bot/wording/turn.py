"""The message of a turn: the board, who is to do what, and a choice for each open decision."""

from collections.abc import Iterator
from dataclasses import replace

from bot.chat.message import Choice, Line, Message, Span, counted, line, listed, prose, strong
from bot.wording.facts import TableFacts
from bot.wording.game import LOSSES, dice
from bot.wording.scene import scene
from engine.cubes import TEAM
from engine.events import Double, Move, Resign
from engine.game import Game
from engine.news import Ended
from engine.waiting import Wait, turn_of, waiting


def turn(facts: TableFacts, *, ping: bool = True) -> Message:
    table, game = facts.table, facts.table.game
    assert game is not None

    def who(wait: Wait) -> Span:
        name = facts.name(wait.player)
        pinged = ping and wait.player in table.members and wait.kind != "window"
        return Span(name, "mention", wait.player) if pinged else strong(name)

    asked = _asked(facts, game)
    prompt = tuple(
        line(listed(list(dict.fromkeys(map(who, waits)))), f" {what}", _how(facts, game, waits))
        for what, waits in asked.items()
    )
    headline = next(iter(status(facts)), "")
    return Message(
        (), prompt, scene(facts, game, headline, table.rated), choices=tuple(_choices(facts, game))
    )


def status(facts: TableFacts) -> list[str]:
    """Who is to do what, in bare words: "Ann to play 6-3"."""
    game = facts.table.game
    return [
        f"{', '.join(dict.fromkeys(facts.name(wait.player) for wait in waits))} {what}"
        for what, waits in (_asked(facts, game) if game else {}).items()
    ]


def last_turn(facts: TableFacts, ended: Ended, before: Game) -> Message:
    """The last board, with the cubes as they stood `before` the event that settled them."""
    game, last = ended.game, ended.game.log[-1]
    winners = [facts.name(player) for player, points in game.points.items() if points > 0]
    if game.void:
        headline = "The game is void"
    elif isinstance(last, Move):
        winner = "The team" if before.turn == TEAM and len(before.live_cubes) > 1 else facts.name(last.by)
        headline = f"{winner} wins {LOSSES[game.board.loss]}"
    elif len(winners) == 1:
        headline = f"{winners[0]} wins {counted(max(game.points.values()), 'point')}"
    else:
        headline = f"{', '.join(winners[:-1])} and {winners[-1]} win"
    cubes = tuple(replace(cube, offer=None) for cube in before.cubes)
    picture = scene(facts, replace(game, cubes=cubes, void=False), headline, ended.rated)
    if isinstance(last, Move):  # nobody is on turn now, so the numbers stay those of the last play
        picture = replace(picture, board=game.board.flipped(), turn=before.turn, dice=before.dice)
    return Message((line(strong(headline), "."),), picture=picture)


def decision_for_all(game: Game) -> str:
    """Names the offers that are open now, so that a choice to answer them all never answers a later one."""
    return f"{turn_of(game)}.{sum(isinstance(entry, Double | Resign) for entry in game.log)}"


def _asked(facts: TableFacts, game: Game) -> dict[str, list[Wait]]:
    asked: dict[str, list[Wait]] = {}
    for wait in waiting(facts.table):
        asked.setdefault(_what(facts, game, wait), []).append(wait)
    return asked


def _what(facts: TableFacts, game: Game, wait: Wait) -> str:
    match wait.kind:
        case "move":
            return f"to play {dice(game.dice or ())}"
        case "roll" if wait.player != game.mover:
            return "to double or let the team roll"
        case "roll":
            return "to roll or double" if game.turnable(wait.player) else "to roll"
        case "window":
            return "may double"
        case "cube":
            return "to take or drop"
        case _:
            offer = game.cube(wait.cube or "").offer
            return f"to accept or decline {LOSSES[offer.multiple if offer else 1]}"


def _how(facts: TableFacts, game: Game, waits: list[Wait]) -> Line:
    if not any(wait.player in facts.table.members for wait in waits):
        return line(".")
    wait = waits[0]
    match wait.kind:
        case "move":
            return prose(": `/move` and your play, or `/plays` for a list.")
        case "roll":
            return prose(": `/roll` or `/double`." if game.turnable(wait.player) else ": `/roll`.")
        case "window" if len(facts.table.members) == 1:
            return prose(": `/double`, or `/roll` to let the team roll.")
        case "window":
            return prose(": `/double`, or `/hold` for more time.")
        case "cube" if game.rules.beavers and any(cube.may_beaver for cube in game.offers):
            return prose(": `/take`, `/drop` or `/beaver`.")
        case "cube":
            return prose(": `/take` or `/drop`.")
        case _:
            return prose(": `/accept` or `/decline`.")


def _choices(facts: TableFacts, game: Game) -> Iterator[Choice]:
    table, now = facts.table, turn_of(game)
    waits = [wait for wait in waiting(table) if wait.player in table.members]
    kinds = {wait.kind for wait in waits}
    if "move" in kinds:
        yield Choice("Move", "move", decision=now)
    if game.dice and game.turn == TEAM and not game.offers and set(table.team) - {game.captain}:
        yield Choice("Suggestions", "suggestions", decision=now)
    if kinds & {"roll", "window"}:
        yield Choice("Roll", "roll", decision=now)
    doublers = [member for member in table.members if member in game.order and game.turnable(member)]
    if doublers and "resignation" not in kinds:
        yield Choice(
            "Double my cube" if game.turn == TEAM and table.team else "Double", "double", decision=now
        )
    if "window" in kinds and len(table.members) > 1:
        yield Choice("Hold", "hold", decision=now)
    yield from _answers(facts, game, [wait for wait in waits if wait.cube])


def _answers(facts: TableFacts, game: Game, waits: list[Wait]) -> Iterator[Choice]:
    """Team members share one choice of each kind, each for their own cube. The box has one for each cube."""

    def replies(wait: Wait) -> list[str]:
        if wait.kind == "resignation":
            return ["accept", "decline"]
        return ["take", "drop", *["beaver"] * (game.rules.beavers and game.cube(wait.cube or "").may_beaver)]

    boxes = [wait for wait in waits if wait.player == game.box]
    shared = [wait for wait in waits if len(boxes) == 1 or wait not in boxes]
    for reply in dict.fromkeys(reply for wait in shared for reply in replies(wait)):
        yield Choice(reply.capitalize(), reply, decision=decision_for_all(game))
    if len(boxes) > 1:
        for reply in dict.fromkeys(reply for wait in boxes for reply in replies(wait) if reply != "beaver"):
            yield Choice(f"{reply.capitalize()} all", reply, {"member": "all"}, decision_for_all(game))
        for wait in boxes:
            for reply in replies(wait):
                whose = wait.cube or ""
                yield Choice(
                    f"{reply.capitalize()} {facts.name(whose)}", reply, {"member": whose}, turn_of(game)
                )
