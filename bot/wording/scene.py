"""A table's game as a scene to draw."""

from typing import Literal

from bot.wording import durations
from bot.wording.facts import TableFacts
from engine.cubes import BOX, Cube, other
from engine.game import Game
from engine.waiting import waiting
from render.scene import CubeFace, Scene, Sitter


def scene(facts: TableFacts, game: Game, headline: str, rated: bool) -> Scene:
    table = facts.table
    to_act = {wait.player for wait in waiting(table) if wait.kind != "window"}
    match = game.rules.match
    scores = dict(zip(game.order, match.score, strict=True)) if match else table.sheet.totals
    if table.game and not match:  # a cube that is settled shows in the running score at once
        scores = {player: scores.get(player, 0) + points for player, points in game.points.items()}

    def sitter(player: str) -> Sitter:
        role: Literal["box", "captain", "crew", ""] = (
            "box" if player == game.box else "captain" if player == game.captain else "crew"
        )
        cube = None if player == game.box else face(game.cube(player))
        role = "" if table.options.head_to_head else role
        timed = facts.reserves is not None and player in table.members and len(table.members) > 1
        reserve = durations.dial(facts.reserves.of(player)) if facts.reserves and timed else ""
        away = f"away until {durations.day(facts.away[player])}" if player in facts.away else ""
        return Sitter(
            facts.name(player),
            role,
            scores.get(player, 0),
            cube,
            player in to_act,
            reserve=reserve,
            away=away,
        )

    small_print = [f"Game {game.id}", "ladder" if rated else "practice", *house_rules(game)]
    return Scene(
        game.board,
        game.turn,
        tuple(map(sitter, game.order)),
        headline,
        game.dice,
        game.last_play,
        other(game.turn),
        " · ".join(small_print),
        match=match is not None,
    )


def face(cube: Cube) -> CubeFace:
    offered = cube.offer is not None and cube.offer.kind != "resignation"
    if cube.owner is None:
        return CubeFace(cube.value, "centre", offered, not cube.live)
    return CubeFace(cube.value, "box" if cube.owner == BOX else "member", offered, not cube.live)


def house_rules(game: Game) -> list[str]:
    rules = game.rules
    if rules.match:
        return [f"match to {rules.match.length}", *["Crawford"] * rules.match.crawford]
    return ["Jacoby"] * rules.jacoby + ["beavers"] * rules.beavers
