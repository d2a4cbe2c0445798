"""All that can happen in a competition. Each step returns it with whatever follows already drawn."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from engine.competitions import knockout, league, swiss
from engine.competitions.competition import Competition, Fixture, Result, Standing, Terms
from engine.refusal import Refusal

SLOW_AT_ONCE = 3  # fixtures of one player in one competition

_DRAWS = {"league": league.draw, "knockout": knockout.draw, "swiss": swiss.draw}
_STANDINGS = {"league": league.standings, "knockout": knockout.standings, "swiss": swiss.standings}


def groups(terms: Terms, players: int) -> tuple[tuple[int, ...], ...]:
    """It refuses a number of players with which the competition cannot begin."""
    if players < 2:
        raise Refusal(f"It takes 2 entrants to start, and there {'is 1' if players else 'are none'}.")
    return league.divisions(players, terms.division) if terms.format == "league" else (tuple(range(players)),)


def begin(terms: Terms, lots: Sequence[int], now: float) -> Competition:
    """`lots` are the players' places in the draw, from the top seed down."""
    return _follow(Competition(terms, tuple(lots), groups(terms, len(lots))), now)


def standings(competition: Competition) -> list[Standing]:
    return _STANDINGS[competition.terms.format](competition)


def to_open(competition: Competition, now: float, full: Collection[int] = ()) -> list[Fixture]:
    """The fixtures that should be given a table. `full` are players with no room for another slow one.

    A live fixture's table only waits for its players, so all of those open at once.
    """
    waiting = [fixture for fixture in competition.unsettled if fixture.table is None]
    if not competition.terms.slow:
        return waiting
    playing = Counter(p for f in competition.unsettled if f.table is not None for p in f.players)
    opening = []
    for fixture in waiting:
        if fixture.due <= now or all(playing[p] < SLOW_AT_ONCE and p not in full for p in fixture.players):
            opening.append(fixture)
            playing.update(fixture.players)
    return opening


def seat(competition: Competition, number: int, table: int | None, now: float) -> Competition:
    """A fixture has been given a table, or with None has lost it without a result."""
    return _follow(competition.with_fixture(replace(_unsettled(competition, number), table=table)), now)


def settle(competition: Competition, number: int, result: Result, now: float) -> Competition:
    return _follow(competition.with_fixture(replace(_unsettled(competition, number), result=result)), now)


def lapse(competition: Competition, number: int, present: int | None, now: float) -> Competition:
    """A live fixture has not begun by its deadline. `present` is the player who sat down, if one did."""
    winner = _by_default(competition, competition.fixtures[number]) if present is None else present
    return settle(competition, number, Result(winner, "deadline"), now)


def withdraw(competition: Competition, players: Collection[int], now: float) -> Competition:
    """A fixture of theirs that has a table is left to end there, or to lose its table."""
    return _follow(replace(competition, gone=tuple(sorted({*competition.gone, *players}))), now)


def replay(competition: Competition, number: int, now: float) -> Competition:
    """A fixture's match has been voided. It refuses if anything has followed from the result."""
    fixture, terms = competition.fixtures[number], competition.terms
    if competition.over:
        raise Refusal("its winner has been named")
    if terms.format != "league" and any(
        set(later.players) & set(fixture.players) for later in competition.fixtures[number + 1 :]
    ):
        raise Refusal("a later match has been drawn from it")
    if terms.format == "knockout" and knockout.feeds_consolation(competition, fixture):
        raise Refusal("the consolation has been drawn from it")
    # A league's last days would be too few to play it in.
    due = max(fixture.due, now + terms.seconds / (8 if terms.format == "league" else 1))
    return _follow(competition.with_fixture(replace(fixture, due=due, table=None, result=None)), now)


def _follow(competition: Competition, now: float) -> Competition:
    """Draws what can be drawn, and gives walkovers, until there is no more of either."""
    while True:
        competition = _DRAWS[competition.terms.format](competition, now)
        gone = set(competition.gone)
        forfeited = [f for f in competition.unsettled if f.table is None and gone & set(f.players)]
        if not forfeited:
            return competition
        for fixture in forfeited:
            winner = next((p for p in fixture.players if p not in gone), _by_default(competition, fixture))
            competition = competition.with_fixture(replace(fixture, result=Result(winner, "walkover")))


def _by_default(competition: Competition, fixture: Fixture) -> int | None:
    """Who wins a fixture that neither came to."""
    match competition.terms.format:
        case "league":
            return None
        case "swiss" if any(n > (p in fixture.players) for p, n in swiss.lives(competition).items()):
            return None
    return min(fixture.players, key=lambda player: (player in competition.gone, player))


def _unsettled(competition: Competition, number: int) -> Fixture:
    if (fixture := competition.fixtures[number]).result:
        raise Refusal("That fixture has been settled already.")
    return fixture
