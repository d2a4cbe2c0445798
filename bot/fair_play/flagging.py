"""Raising a flag, which asks a moderator to look and does nothing else."""

from collections.abc import Callable, Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from engine.analysis import fair_play
from engine.analysis.fair_play import Policy
from storage import flags, measurements
from storage.flags import Evidence, Flag, Kind
from storage.measurements import Measurement
from storage.members import StoredMember

_PAST_DECISIONS = 1500  # kept as evidence, to set a run against


async def check(
    connection: AsyncConnection, club: int, member: StoredMember, policy: Policy, now: float
) -> list[Flag]:
    """The flags that a member's latest ladder games call for. Play that was judged before does not count."""
    latest = await measurements.latest(connection, member.id, decisions=policy.decisions, games=policy.games)
    raised = []
    for kind, find_run in _RUNS.items():
        judged = await flags.judged_through(connection, club, member.external_id, kind)
        if judged is not None and (run := find_run([each for seq, each in latest if seq > judged], policy)):
            wanted = sum(len(each.losses) for each in run) + _PAST_DECISIONS
            history = await measurements.latest(connection, member.id, decisions=wanted, games=len(run))
            evidence = Evidence(policy, tuple(run), tuple(each for _, each in history[: -len(run)]))
            raised.append(
                await flags.add(connection, club, member.external_id, kind, now, latest[-1][0], evidence)
            )
    return raised


def _engine_like(games: Sequence[Measurement], policy: Policy) -> Sequence[Measurement]:
    """The fewest latest games that hold the decisions, if those are too good."""
    losses: list[float] = []
    for count, game in enumerate(reversed(games), 1):
        losses[:0] = game.losses
        if len(losses) >= policy.decisions:
            return games[-count:] if fair_play.is_flaggable(losses, policy) else ()
    return ()


def _dodging(games: Sequence[Measurement], policy: Policy) -> Sequence[Measurement]:
    return games[-policy.games :] if fair_play.dodges_gammons([game.risk for game in games], policy) else ()


_RUNS: dict[Kind, Callable[[Sequence[Measurement], Policy], Sequence[Measurement]]] = {
    "engine": _engine_like,
    "leaving": _dodging,
}
