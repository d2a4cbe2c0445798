"""The sentences for what happens in a game."""

from collections.abc import Sequence

from bot.chat.message import Line, code, counted, line, listed, strong
from bot.wording.facts import TableFacts
from engine.events import Answer, Double, Event, Move, Resign, Roll, Void
from engine.game import Game

LOSSES = {1: "a single game", 2: "a gammon", 3: "a backgammon"}


def dice(rolled: Sequence[int]) -> str:
    return "-".join(map(str, sorted(rolled, reverse=True)))


def began(facts: TableFacts, game: Game) -> list[Line]:
    rolls = [entry for entry in game.log if isinstance(entry, Roll)]
    lines = [line(f"Game {game.id} has begun. Client seed: ", code(game.seeds.client_seed))]
    if seating := [line(f"{facts.name(r.roller)} {r.dice[0]}") for r in rolls if r.kind == "seating"]:
        lines.append(line("Seating roll: ", listed(seating, ", "), "."))
    box, captain, *crew = (strong(facts.name(player)) for player in game.order)
    if not facts.table.options.head_to_head:
        lines.append(
            line("Box: ", box, ". Captain: ", captain, line(". Crew: ", listed(crew)) if crew else "", ".")
        )
    ties = ", ".join(dice(roll.dice) for roll in rolls[:-1] if roll.kind == "opening")
    first, second = rolls[-1].dice
    lines.append(
        line("Opening roll", f", after {ties}" * bool(ties), ": ", box, f" {first}, ", captain, f" {second}.")
    )
    return lines


def logged(facts: TableFacts, entry: Event | Roll, game: Game) -> list[Line]:
    """`game` is as it was just after the entry."""
    if isinstance(entry, Roll):
        return [
            line(strong(facts.name(late)), " ran out of time to roll (timeout).") for late in entry.timeouts
        ]
    if isinstance(entry, Void):
        return [line("The game is void", f": {entry.reason}" * bool(entry.reason), ".")]
    late = " ran out of time (timeout) and" * entry.timeout
    return [line(strong(facts.name(entry.by)), late, " ", _did(facts, entry, game), ".")]


def _did(facts: TableFacts, event: Event, game: Game) -> Line:
    match event:
        case Move():
            roll = next(entry for entry in reversed(game.log) if isinstance(entry, Roll))
            if not event.play:
                return line(f"rolled {dice(roll.dice)} and cannot move")
            return line(f"played {dice(roll.dice)}: ", code(event.play), " (automatic)" * event.auto)
        case Double() if len(game.cubes) > 1 and event.by == game.box:
            doubled = [
                line(f"{facts.name(member)} to {2 * game.cube(member).value}") for member in event.cubes
            ]
            return line("doubled ", listed(doubled))
        case Double():
            return line(f"doubled to {2 * game.cube(event.cubes[0]).value}", ", following" * event.auto)
        case Answer():
            return line(_answered(facts, event, game))
        case Resign():
            return line("offered to resign " if game.offers else "resigned ", LOSSES[event.multiple])
        case _:
            return line(
                "left the game" if len(game.cubes) > 1 and event.by == game.box else "left, dropping the cube"
            )


def _answered(facts: TableFacts, answer: Answer, game: Game) -> str:
    cube = game.cube(answer.cube)
    whose = f" {facts.name(cube.member)}'s" if len(game.cubes) > 1 and answer.by == game.box else ""
    following = ", following" * answer.auto
    match answer.type:
        case "take":
            return f"took{whose and whose + ' cube'} at {cube.value}{following}"
        case "drop":
            return f"dropped{whose and whose + ' cube'}{following}, paying {counted(cube.value, 'point')}"
        case "beaver":
            return f"beavered{whose and whose + ' cube'} to {2 * cube.value}{following}"
        case "accept":
            return f"accepted{whose or ' the'} resignation"
        case _:
            return f"declined{whose or ' the'} resignation" + " by silence" * answer.auto
