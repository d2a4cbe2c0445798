"""Who the default policy flags: players who copy GNU Backgammon, and honest ones.

    python -m tests.bench.fair_play [--games 400] [--players 1000] [--seed 0]

Reviewing every game of every player would take days. So three pools of games are played and reviewed once,
and each simulated player draws whole games from a pool, with replacement. An honest player's pool is a
practice bot's, with every loss scaled by one factor so that the pool has exactly the PR in question.
"""

import argparse
from random import Random
from statistics import median

from engine.analysis import fair_play
from engine.analysis.review import review
from tests.selfplay import Bot, copier, play_game

POLICY = fair_play.Policy()


def pool(player, games, random):
    """The measured losses of each side of some games that a player has against itself."""
    reviews = (review(play_game((player, player), random)) for _ in range(games))
    return [side.losses for each in reviews for side in each.players]


def pool_pr(games):
    return fair_play.pr([loss for game in games for loss in game])


def scaled(games, pr):
    factor = pr / pool_pr(games)
    return [[loss * factor for loss in game] for game in games]


def flags(games, players, decisions, random):
    """After how many decisions each player was flagged, for those who were within `decisions`."""
    found = []
    for _ in range(players):
        losses = []
        while len(losses := losses + list(random.choice(games))) <= decisions:
            if fair_play.is_flaggable(losses, POLICY):
                found.append(len(losses))
                break
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400, help="of the expert; the others play a quarter")
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    random = Random(options.seed)
    with copier() as player:
        copied = pool(player, options.games // 4, random)
    expert = pool(Bot("expert", random), options.games, random)
    club = pool(Bot("club", random), options.games // 4, random)
    for name, games in {"copier": copied, "expert": expert, "club": club}.items():
        losses = [loss for game in games for loss in game]
        print(
            f"{name} pool: {len(losses)} decisions, PR {fair_play.pr(losses):.2f}, "
            f"agreement {fair_play.agreement(losses):.1%}"
        )
    for name, games, decisions in [
        ("copies GNU Backgammon at 2-ply", copied, 600),
        ("PR 10, and copies in half of their games", copied + scaled(club, 10), 2000),
        ("PR 3", scaled(expert, 3), 2000),
        ("PR 4", scaled(expert, 4), 2000),
        ("PR 5", scaled(expert, 5), 2000),
        ("PR 10", scaled(club, 10), 2000),
    ]:
        found = flags(games, options.players, decisions, random)
        when = f", at a median of {median(found):.0f}" if found else ""
        print(f"{name}: {len(found)} of {options.players} flagged within {decisions} decisions{when}")


if __name__ == "__main__":
    main()
