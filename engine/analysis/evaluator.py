"""Equities from bgsage's neural networks. No other module touches that library.

Plies are counted its way: 1 is the network alone, and 2 looks one roll ahead. We call its C++ module,
because its documented calls reopen the weight files for each cube, which is slow.
The tests hold the two ways together. Nothing is loaded before the first evaluation.
"""

from collections.abc import Collection, Mapping
from dataclasses import astuple, dataclass, replace
from functools import cache, lru_cache
from typing import Any

from engine.analysis.equities import Chances, CubeAction, RatedPlay
from engine.board import BAR, CHECKERS, Board, Dice
from engine.plays import Play, legal_plays
from engine.position import Position
from engine.refusal import Refusal

PLIES = 2
LONGEST_MATCH = 25  # the size of the library's match equity table
ROLLS = tuple((high, low) for high in range(1, 7) for low in range(1, high + 1))

# A play is looked at more deeply when the network ranks it this high and this near the best.
_CANDIDATES = 5
_WINDOW = 0.08


def rate_plays(position: Position, plies: int = PLIES, including: Collection[Play] = ()) -> list[RatedPlay]:
    """Plays of the position's roll, best first: all at 1 ply, and deeper the likely ones and `including`."""
    _check(position)
    if position.dice is None:
        raise Refusal("There is no play to make before the dice are rolled.")
    rated = _ranked(position, legal_plays(position.board, position.dice), 1)
    if plies == 1:
        return rated
    likely = [each.play for each in rated[:_CANDIDATES] if rated[0].equity - each.equity < _WINDOW]
    return _ranked(position, dict.fromkeys([*likely, *including]), plies)


def cube_action(position: Position) -> CubeAction:
    """What each turn of the mover's cube is worth, whether or not the mover may turn it."""
    return _cube_action(replace(position, dice=None, doubled=False))


def outlook(position: Position) -> tuple[float, Chances]:
    """The mover's equity and chances at any moment of a turn, if both sides go on to play well."""
    if position.dice:
        best = rate_plays(position)[0]
        return best.equity, best.chances
    action = cube_action(position)
    if position.doubled:
        return action.double, action.chances
    return max(action.no_double, action.double) if position.may_double else action.no_double, action.chances


def luck(position: Position, opening: bool = False) -> float:
    """How much better the position's roll is for the mover than the average roll."""
    _check(position)
    assert position.dice, "luck is that of a roll"
    before = replace(position, dice=None)
    rolled = _rolls(before)[max(position.dice), min(position.dice)]
    if not opening:
        return rolled - _mean(_rolls(before))
    # The opening roll is never a double, and it might as well have fallen to the opponent.
    ours, theirs = _rolls(before), _rolls(before.turned(before.board))
    gains = [ours[high, low] - theirs[high, low] for high, low in ROLLS if high != low]
    return rolled - sum(gains) / (2 * len(gains))


def cubeless_equity(position: Position, chances: Chances) -> float:
    """What some chances are worth to the mover if the cube is never turned again."""
    if position.length:
        cpp, match = _sage().cpp, _match(position)
        return float(cpp.mwc2eq(cpp.cubeless_mwc(astuple(chances), **match), **match))
    gammons = chances.win_gammon + chances.win_backgammon - chances.lose_gammon - chances.lose_backgammon
    return 2 * chances.win - 1 + (0 if position.jacoby and position.owner == "centre" else gammons)


def _check(position: Position) -> None:
    """Refuse what the library would answer with nonsense."""
    board = position.board
    if len(board.points) != BAR + 1 or min(board.points[0], board.points[BAR]) < 0:
        raise Refusal("That is not a backgammon board.")
    borne_off = (board.off, board.flipped().off)
    if min(borne_off) < 0:
        raise Refusal(f"A side has more than {CHECKERS} checkers.")
    if CHECKERS in borne_off:
        raise Refusal("That game is over: one side has borne off every checker.")
    if position.dice and not all(1 <= die <= 6 for die in position.dice):
        raise Refusal("A die shows 1 to 6.")
    if position.length and max(position.score) >= position.length:
        raise Refusal("That match is over: one side has reached its length.")
    if position.length - min(position.score) > LONGEST_MATCH:
        raise Refusal(f"A match can be judged only when each side needs {LONGEST_MATCH} points or fewer.")


def _ranked(position: Position, plays: Collection[Play], plies: int) -> list[RatedPlay]:
    rated = [RatedPlay(play, *_after(position, play.after, plies, root=position.board)) for play in plays]
    # Against a cube that will be cashed every play is worth the same, and the soundest should still lead.
    return sorted(rated, key=lambda each: (-each.equity, -cubeless_equity(position, each.chances)))


def _after(position: Position, board: Board, plies: int, root: Board | None = None) -> tuple[float, Chances]:
    """The mover's lot on leaving `board`. Plays with one `root` go to one network, and so compare fairly."""
    if board.off == CHECKERS:
        won = Chances.of_winning(board.flipped().loss)
        return cubeless_equity(position, won), won
    equity, chances = _before_roll(position.turned(board), plies, root)
    return -equity, chances.flipped()


@lru_cache(maxsize=256)  # a chouette asks about the same cube once for each member
def _cube_action(position: Position) -> CubeAction:
    _check(position)
    # The search gives only the better of doubling and not doubling. The average roll leaves out the
    # opponent's next double, which matters only where the mover's is out of the question.
    searched, chances = _before_roll(position, PLIES)
    no_double = min(searched, _mean(_rolls(position)))
    beaver = None
    if position.beavers and not position.length and 4 * position.cube <= position.max_cube:
        beaver = max(_taken(position, 4), -2.0)  # the doubler may drop it
    return CubeAction(no_double, _taken(position, 2), 1.0, beaver, chances)


def _taken(position: Position, times: int) -> float:
    """The mover's equity once the opponent owns a cube `times` as high, in units of the present cube."""
    taken = replace(position, cube=position.cube * times, owner="opponent")
    equity, _ = _before_roll(taken, PLIES)
    if not position.length:
        return equity * times
    cpp = _sage().cpp
    return float(cpp.mwc2eq(cpp.eq2mwc(equity, **_match(taken)), **_match(position)))


def _before_roll(position: Position, plies: int, root: Board | None = None) -> tuple[float, Chances]:
    """The mover's lot. Beyond 1 ply it includes a double, where that is right."""
    sage = _sage()
    found = sage.cpp.cubeful_probs_and_equity_nply(
        position.board.points,
        sage.owners[position.owner],
        sage.network,
        plies,
        bearoff_db=sage.bearoffs,
        root_board=root.points if root else (),
        **_match(position),
        **_house_rules(position),
    )
    chances = Chances(*(min(max(chance, 0.0), 1.0) for chance in found["probs"]))
    return cubeless_equity(position, chances) if _at_limit(position) else found["equity"], chances


@lru_cache(maxsize=256)  # a turn's cube decision and its luck both come from here
def _rolls(position: Position) -> Mapping[Dice, float]:
    """The equity of the best play of each roll, at 1 ply."""
    sage = _sage()
    common = {"board": position.board.points, "cube_owner": sage.owners[position.owner], **_match(position)}
    asked = [{**common, "die1": high, "die2": low} for high, low in ROLLS]
    found = sage.cpp.batch_checker_play(asked, sage.network, n_threads=1, **_house_rules(position))
    best = (Board(tuple(each["moves"][0]["board"])) for each in found)
    return {roll: _after(position, board, 1)[0] for roll, board in zip(ROLLS, best, strict=True)}


def _mean(rolls: Mapping[Dice, float]) -> float:
    return sum(equity * (1 if high == low else 2) for (high, low), equity in rolls.items()) / 36


def _at_limit(position: Position) -> bool:
    """The library knows the dead cubes of a match, but not that a cube can go no higher."""
    return position.cube >= position.max_cube


def _match(position: Position) -> dict[str, int]:
    away = [position.length - score if position.length else 0 for score in position.score]
    crawford = position.crawford and 1 in away
    return {"cube_value": position.cube, "away1": away[0], "away2": away[1], "is_crawford": crawford}


def _house_rules(position: Position) -> dict[str, bool]:
    """The library turns both on unless it is told otherwise. A match has neither."""
    money = not position.length
    return {"jacoby": money and position.jacoby, "beaver": money and position.beavers}


@dataclass(frozen=True, slots=True)
class _Sage:
    cpp: Any
    network: Any
    bearoffs: Any
    owners: Mapping[str, Any]


@cache
def _sage() -> _Sage:
    import bgbot_cpp as cpp
    from bgsage.weights import bearoff_db_path, default_weights

    weights = default_weights()
    network = cpp.create_strategy(weights.strategy_type, weights.weight_paths_list, weights.hidden_sizes_list)
    bearoffs = cpp.BearoffDB()
    if not bearoffs.load(bearoff_db_path() or ""):
        raise RuntimeError("bgsage's bear-off database is missing: install bgsage again.")
    owners = {
        "centre": cpp.CubeOwner.CENTERED,
        "mover": cpp.CubeOwner.PLAYER,
        "opponent": cpp.CubeOwner.OPPONENT,
    }
    return _Sage(cpp, cpp.BearoffStrategy(network, bearoffs), bearoffs, owners)
