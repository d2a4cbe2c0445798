"""A whole review: the figures, the graph, and the worst decisions in words and pictures."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.message import Choice, File, Line, Message, code, line, one_line, prose, said, strong
from bot.wording.review import figures
from engine import notation
from engine.analysis.study import Mistake, Study
from engine.formats import xgid
from engine.plays import Play
from render import board, comparison, equity, words
from render.scene import of_position

_MOST_DRAWN = 4  # each picture fills a phone's screen, and is a message of its own on Matrix
_MOST_NOTES = 3
_MOST_PLAYERS = 10
_MOST_PRINTED = 5
_DID = {
    "no-double": "did not double",
    "double": "doubled",
    "take": "took",
    "drop": "dropped",
    "beaver": "beavered",
}


def of_game(study: Study, game: str, player: str | None) -> Message:
    """A club's game, with a choice for each of its other pages."""
    message = _page(study, f"Review of game {game}", player)
    others = [each for each in study.series.names if each != player and study.mistakes(each)]
    pages = [Choice(_name(study, each), "review", {"id": game, "player": each}) for each in others]
    pages = [Choice("Overview", "review", {"id": game})] * (player is not None) + pages
    prompt = prose(f"`/review {game}` and a name shows one player's mistakes.")
    return replace(message, prompt=(prompt,) * bool(others), choices=tuple(pages))


def of_file(study: Study, name: str, player: str | None) -> Message:
    message = _page(study, f"Review of {one_line(name, 40)}", player)
    prompt = prose("Send the file with `/review` and a name for more of one player's mistakes.")
    return replace(message, prompt=(prompt,) * (player is None and bool(study.mistakes())))


def report(study: Study) -> str:
    """For a terminal: no pictures, and more mistakes."""
    lines = [*figures(study.players, lambda player: _name(study, player)), *_notes(study)]
    for player in study.series.names:
        lines += [(), line(f"{_name(study, player)}, {study.series.points(player):+} on points:")]
        lines += _listed(study, study.mistakes(player)[:_MOST_PRINTED])
    return said(*lines).text()


def _page(study: Study, title: str, player: str | None) -> Message:
    """One player's worst decisions, or the worst one of each player."""
    if player is None:
        worst = [each for one in study.series.names for each in study.mistakes(one)[:1]]
        worst.sort(key=lambda each: -each.judgement.loss)
    else:
        worst = study.mistakes(player)
    drawn = worst[:_MOST_DRAWN]
    players = [each for each in study.players if player in (None, each.player)][:_MOST_PLAYERS]
    lines = (
        line(strong(title)),
        *figures(players, lambda player: _name(study, player)),
        *_notes(study)[:_MOST_NOTES],
        *_listed(study, drawn),
    )
    pictures = (_picture(study, rank, each) for rank, each in enumerate(drawn, 1))
    return Message(lines, files=(_graph(study, drawn), *pictures))


def _name(study: Study, player: str) -> str:
    return one_line(study.series.names[player], 36)


def _notes(study: Study) -> list[Line]:
    return [line(one_line(note, 140)) for game in study.series.games for note in game.notes]


def _listed(study: Study, mistakes: Sequence[Mistake]) -> list[Line]:
    lines = []
    for rank, mistake in enumerate(mistakes, 1):
        game = f"Game {mistake.game}, move" if len(study.reviews) > 1 else "Move"
        cost = f"{mistake.judgement.loss:.3f}" + f" on each of {mistake.cubes} cubes" * (mistake.cubes > 1)
        told = f" {game} {mistake.move}: {_made(study, mistake)}, which cost {cost}. {_best(mistake)}."
        lines += [line(strong(f"{rank}."), told), line(code(xgid.write(mistake.position)))]
    return lines or [line("No mistake was found.")]


def _made(study: Study, mistake: Mistake) -> str:
    decision = mistake.judgement.decision
    name, dice = _name(study, decision.player), decision.position.dice
    if decision.play and dice:
        did = "suggested" if decision.suggested else "played"
        return f"{name} {did} {max(dice)}-{min(dice)}: {notation.write(decision.play)}"
    return f"{name} {_DID[decision.choice]}" + " the beaver" * decision.of_beaver


def _best(mistake: Mistake) -> str:
    best = mistake.judgement.best
    return f"Best: {notation.write(best) if isinstance(best, Play) else best.replace('-', ' ')}"


def _sides(study: Study, game: int, player: str | None = None) -> tuple[str, str]:
    """What to call side 0 and side 1. A team goes by the member in question."""
    (top,), team = study.series.games[game - 1].sides
    bottom = player if player in team else team[0] if len(team) == 1 else None
    return _name(study, top), "The team" if bottom is None else _name(study, bottom)


def _graph(study: Study, marked: Sequence[Mistake]) -> File:
    values, names = study.equities, _sides(study, 1)
    alt = (
        f"A graph of who was ahead. The equity of {names[0]} was {max(values):+.2f} at best,"
        f" {min(values):+.2f} at worst and {values[-1]:+.2f} at the end."
    )
    return File("equity.png", equity.draw(values, names, [each.moment for each in marked]), alt)


def _picture(study: Study, rank: int, mistake: Mistake) -> File:
    decision, best = mistake.judgement.decision, mistake.judgement.best
    position, names = mistake.position, _sides(study, mistake.game, decision.player)[::-1]
    made, better = f"{rank}. {_made(study, mistake)}", _best(mistake)
    before = of_position(position, None, names, f"{made}. {better}")
    if isinstance(best, Play):
        played = of_position(position, decision.play, names, made)
        picture = comparison.draw(played, of_position(position, best, names, better))
    else:
        picture = board.draw(before)
    return File(f"mistake-{rank}.png", picture, words.describe(before))
