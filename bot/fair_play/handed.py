"""The ladder games and matches that have lately been handed to a member, and by whom."""

from collections import defaultdict

from sqlalchemy.ext.asyncio import AsyncConnection

from engine.analysis.fair_play import Policy
from storage import games, ladder, measurements, members
from storage.flags import Handed
from storage.games import StoredGame
from storage.members import StoredMember

_DAY = 86_400
_FORGOTTEN = ""  # all of them are one giver, or `/forget` would wipe the slate


async def by_one_giver(
    connection: AsyncConnection, member: StoredMember, policy: Policy, now: float, judged: int
) -> tuple[Handed, ...]:
    """Those of the most generous opponent since game `judged`, if they are enough for a flag."""
    by_giver: dict[str, dict[str, Handed]] = defaultdict(dict)
    gifted = await measurements.with_gifts(connection, member.id, now - policy.days * _DAY)
    for seq, measured in sorted(gifted.items()):
        game = await _readable(connection, seq) if seq > judged else None
        if game is None:
            continue
        record, match = game.record, game.record.match_id
        if match and (await ladder.entries(connection, match)).get(member.external_id, 0) <= 0:
            continue
        for gift in measured.gifts:
            giver = record.order[gift.giver]
            known = await members.get(connection, game.club, giver)
            by_giver[giver if known else _FORGOTTEN][match or record.game] = Handed(
                record.game, gift, bool(match)
            )
    most = max(by_giver.values(), key=len, default={})
    return tuple(most.values()) if len(most) >= policy.gifts else ()


async def _readable(connection: AsyncConnection, seq: int) -> StoredGame | None:
    try:
        return await games.numbered(connection, seq)
    except games.Damaged:
        return None
