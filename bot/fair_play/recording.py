"""Putting a game's measuring to use, in the transaction that ends its job."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.posts import Post
from bot.clubs.club import Club
from bot.delivery.outbox import storing
from bot.fair_play import flagging
from bot.fair_play.game_figures import GameFigures
from engine.analysis.fair_play import Policy
from storage import games, jobs, lessons, measurements, members


async def record(connection: AsyncConnection, club: Club, seq: int, policy: Policy) -> tuple[int, list[Post]]:
    """The game's table, and what is owed to the chat. Of a game that is measured anew nobody is told."""
    if (stored := await jobs.take(connection, seq)) is None:  # it was voided just now
        return 0, []
    figures, game = GameFigures.load(stored), await games.numbered(connection, seq)
    anew, rated, posts = await measurements.withdraw(connection, seq), game.record.rated, []
    if figures.summary and rated and not anew:
        posts.append(club.addressed(Post(club=club.key, to="lobby", message=figures.summary), game.table))
    for id, measured in figures.members.items():
        if member := await members.get(connection, club.id, id):
            await measurements.add(connection, member.id, seq, rated, measured)
            if id in figures.lessons:  # the result of an earlier method has none
                await lessons.keep(connection, member.id, seq, rated, figures.lessons[id])
            if rated and not anew:
                posts += await flagging.check(connection, club, member, policy)
    await storing(club.id, posts)(connection)
    return game.table, posts


async def look_at(connection: AsyncConnection, club: Club, id: str, policy: Policy) -> list[Post]:
    """The news of any flag that a member's results call for, with no new game among them."""
    member = await members.get(connection, club.id, id)
    posts = await flagging.check(connection, club, member, policy) if member else []
    await storing(club.id, posts)(connection)
    return posts
