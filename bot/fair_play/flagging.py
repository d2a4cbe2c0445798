"""Raising a flag, which asks a moderator to look and does nothing else."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.posts import Post
from bot.clubs.club import Club
from bot.fair_play import handed
from bot.wording import flags as words
from engine.analysis import fair_play, suspicion
from engine.analysis.fair_play import Policy
from engine.analysis.suspicion import Slips, Suspicion
from storage import flags, measurements
from storage.flags import Evidence, Kind
from storage.measurements import Measurement
from storage.members import StoredMember

_PAST_DECISIONS = 1500  # kept as evidence, to set a run against
_KINDS: tuple[Kind, ...] = ("engine", "leaving", "handed")


async def check(connection: AsyncConnection, club: Club, member: StoredMember, policy: Policy) -> list[Post]:
    """Raises what a member's latest ladder games call for. Play that was judged before does not count."""
    decisions, now = max(policy.decisions, suspicion.DECISIONS), club.time.now()
    latest = await measurements.latest(connection, member.id, decisions=decisions, games=policy.games)
    news = []
    for kind in _KINDS:
        if (judged := await flags.judged_through(connection, club.id, member.external_id, kind)) is None:
            continue
        games = [game for seq, game in latest if seq > judged]
        if kind == "handed":
            results = await handed.by_one_giver(connection, member, policy, now, judged)
            evidence = Evidence(policy, (), (), handed=results, by_pr=False) if results else None
        elif evidence := (_engine_like if kind == "engine" else _dodging)(games, policy):
            evidence = replace(evidence, past=await _past(connection, member, evidence.run))
        if evidence:
            through = max((seq for seq, _ in latest), default=0)
            flag = await flags.add(connection, club.id, member.external_id, kind, now, through, evidence)
            news.append(Post(club=club.key, to="moderators", message=words.news(flag, member.name)))
    return news


def _engine_like(games: Sequence[Measurement], policy: Policy) -> Evidence | None:
    if not games:
        return None
    if (found := suspicion.strongest([Slips.of(game.plays) for game in games])).flaggable:
        return _weighed(policy, games[-found.games :], found, by_pr=False)
    if policy.by_pr and (run := _below_pr(games, policy)):
        return _weighed(policy, run, suspicion.of_all([Slips.of(game.plays) for game in run]), by_pr=True)
    return None


def _weighed(policy: Policy, run: Sequence[Measurement], found: Suspicion, *, by_pr: bool) -> Evidence:
    copied = tuple(run[index].game for index in found.copied if run[index].plays)
    return Evidence(policy, tuple(run), (), found.odds, copied, by_pr=by_pr)


def _below_pr(games: Sequence[Measurement], policy: Policy) -> Sequence[Measurement]:
    """The fewest latest games that hold the policy's decisions, if those are too good."""
    losses: list[float] = []
    for count, game in enumerate(reversed(games), 1):
        losses[:0] = game.losses
        if len(losses) >= policy.decisions:
            return games[-count:] if fair_play.is_flaggable(losses, policy) else ()
    return ()


def _dodging(games: Sequence[Measurement], policy: Policy) -> Evidence | None:
    dodges = fair_play.dodges_gammons([game.risk for game in games], policy)
    return Evidence(policy, tuple(games[-policy.games :]), (), by_pr=False) if dodges else None


async def _past(
    connection: AsyncConnection, member: StoredMember, run: Sequence[Measurement]
) -> tuple[Measurement, ...]:
    wanted = sum(len(game.losses) for game in run) + _PAST_DECISIONS
    history = await measurements.latest(connection, member.id, decisions=wanted, games=len(run))
    return tuple(game for _, game in history[: -len(run)])
