"""Scenes to draw: a few set ones, and seeded games between random movers."""

import random
from dataclasses import replace

from engine.board import START, Board
from engine.plays import Step, legal_plays
from render.scene import CubeFace, Scene, Sitter

ODD_NAMES = (
    "Αλέξανδρος",
    "Владимир",
    "山田 太郎",
    "김민준",
    "محمد علي",
    "שרה כהן",
    "प्रिया",
    "🦊 Fox 👍🏽🇸🇪",
    "𝓐𝓷𝓷 ᏣᎳᎩ",
    "Z" + "\u0351\u036b\u0343\u036a\u0302" * 9 + "algo",
    "\u202eevil\x1b[31m\n\x00",
    "\u200b",
    "[bold]x[/] @everyone",
    "W" * 300,
    "😀" * 300,
    "ش" * 300,
    "\ud800",
)


def board(mover, opponent):
    """Checkers by point, each side in its own numbers, with 25 for the bar."""
    points = [0] * 26
    for point, count in mover.items():
        points[point] = count
    for point, count in opponent.items():
        points[25 - point] = count if point == 25 else -count
    return Board(tuple(points))


OPENING = Scene(
    START,
    1,
    (Sitter("Ann", "", 0), Sitter("Bo", "", 0, CubeFace(1, "centre"), to_act=True)),
    "Bo to play 3-1",
    (3, 1),
)

CHOUETTE = Scene(
    board({25: 1, 24: 1, 13: 3, 8: 2, 6: 6, 5: 2}, {24: 2, 13: 3, 8: 2, 7: 2, 6: 4, 5: 1, 10: 1}),
    1,
    (
        Sitter("Ann", "box", 5),
        Sitter("Bo", "captain", -2, CubeFace(2, "member"), to_act=True),
        Sitter("Cy", "crew", 3, CubeFace(1, "centre")),
        Sitter("Dee", "crew", -4, CubeFace(2, "box")),
        Sitter("Eli", "crew", -2, CubeFace(1, "centre", settled=True)),
    ),
    "Bo to play 6-3",
    (6, 3),
    (Step(13, 10, 3), Step(9, 5, 4, hit=True)),
    0,
    "Game 7K3QX2 · ladder · Jacoby",
)


def table(names):
    """The chouette with these members, and with every state of a cube among them."""
    cubes = (
        CubeFace(2, "member"),
        CubeFace(1, "centre", offered=True),
        CubeFace(16, "box"),
        CubeFace(1, "centre"),
        CubeFace(32, "box", offered=True),
        CubeFace(2, "member", settled=True),
        CubeFace(64, "member"),
    )
    team = [
        Sitter(name, "crew" if nth else "captain", 37 * nth - 120, cubes[nth], cubes[nth].offered)
        for nth, name in enumerate(names[1:])
    ]
    return replace(
        CHOUETTE,
        sitters=(Sitter(names[0], "box", 63), *team),
        headline=f"{names[0]} to take or drop",
        dice=None,
    )


def game(seed, turns):
    """A scene for each turn at a table of 2 to 8 with names of its own. A finished game starts again."""
    chance = random.Random(seed)
    names = [
        "".join(chance.choices("abcdefghijklmnopqrstuvwxyzéñ_07", k=chance.randint(3, 14))).title()
        for _ in range(chance.randint(2, 8))
    ]
    roles = ["box", "captain", *["crew"] * 6] if len(names) > 2 else ["", ""]
    cubes = [CubeFace(2 ** chance.randrange(3), chance.choice(["centre", "box", "member"])) for _ in names]
    scores = [chance.randint(-20, 20) for _ in names]
    footer = f"Game {chance.getrandbits(24):06X} · ladder · Jacoby"
    now, steps = START, ()
    for number in range(turns):
        turn, dice = number % 2, (chance.randint(1, 6), chance.randint(1, 6))
        sitters = tuple(
            Sitter(name, roles[nth], scores[nth], cubes[nth] if nth else None, nth == turn)
            for nth, name in enumerate(names)
        )
        headline = f"{names[turn]} to play {max(dice)}-{min(dice)}"
        yield Scene(now, turn, sitters, headline, dice, steps, 1 - turn, footer)
        play = chance.choice(legal_plays(now, dice))
        now, steps = (play.after.flipped(), play.steps) if play.after.pips else (START, ())
