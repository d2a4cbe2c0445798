"""The way of a request: once and in order, and the one place where errors become replies."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar
from weakref import WeakValueDictionary

from bot import commands
from bot.call import Call
from bot.chat import Post, Reply, Request
from bot.club import Club
from bot.house import House
from bot.limits import Flooding
from bot.message import Hesitation, Message, one_line, said
from engine.refusal import Refusal
from storage import outbox
from storage.backend import Rejected, Unavailable

log = logging.getLogger(__name__)

T = TypeVar("T")
_MAX_NAME = 32
_TRIES_WHEN_REJECTED = 3
_CLAIMS_KEPT = 7 * 86_400  # seconds; a service repeats only what it handed over just before a stop

Clubs = Callable[[str], Awaitable[Club]]


class Dispatcher:
    def __init__(self, house: House) -> None:
        self._house = house
        self._queues: WeakValueDictionary[tuple[str, str, bool], asyncio.Lock] = WeakValueDictionary()
        self._tidied_at = house.now()

    async def dispatch(self, request: Request, clubs: Clubs) -> Reply:
        member, now = request.member, self._house.now()
        member = replace(member, name=one_line(member.name, _MAX_NAME) or one_line(member.id, _MAX_NAME))
        request = replace(request, member=member, sent_at=min(request.sent_at or now, now))
        # A member's commands keep their order, but their moves never wait for their reviews.
        command = commands.find(request.command)
        slow = command is not None and command.slow
        async with self._queues.setdefault((request.club, member.id, slow), asyncio.Lock()):
            try:
                return await _patiently(request, lambda: self._once(request, clubs))
            except Exception as error:
                if isinstance(error, Unavailable) and not isinstance(error, Rejected):
                    return Reply(False, said("The club cannot store anything just now. Try again shortly."))
                return _fault(request)

    async def _once(self, request: Request, clubs: Clubs) -> Reply:
        house, club = self._house, await clubs(request.club)
        # A turn does nothing unless its id is stored with it, so only one that fails has to be looked up.
        trusted = _is_turn(request) and request.member.id in club.visitors
        if not trusted and await self._is_repeat(request):
            return Reply(True)
        call = Call(club, request, await club.greet(request.member))
        try:
            reply = await self._answer(call)
        except Rejected:
            if await self._is_repeat(request):
                return Reply(True)
            raise
        if trusted and call.claims and await self._is_repeat(request):
            return Reply(True)
        if request.id:
            posts = [self._as_post(request, reply.message)] if reply.message and request.reply_to else []
            if posts or call.claims:
                await _patiently(request, lambda: club.post(posts, *call.claims))
            await self._tidy()
        if reply.message and house.service.remote and not request.reply_to:
            return replace(reply, message=await house.easel.illustrate(reply.message))
        return reply

    async def _is_repeat(self, request: Request) -> bool:
        if not request.id:
            return False
        service = self._house.service.name
        return await self._house.database.read(lambda c: outbox.claimed(c, service, request.id))

    async def _answer(self, call: Call) -> Reply:
        request = call.request
        try:
            return await self._carry_out(call)
        except Flooding as flood:
            # Where replies are messages of their own, answering a flood would double it.
            return Reply(False, None if flood.again and request.reply_to else said(str(flood)))
        except Hesitation as hesitation:
            return Reply(False, replace(said(str(hesitation)), choices=(hesitation.choice,)))
        except Refusal as refusal:
            return Reply(False, said(str(refusal)))
        except Unavailable:
            raise
        except Exception:
            return _fault(request)

    async def _carry_out(self, call: Call) -> Reply:
        request = call.request
        await call.show_presence()
        command = commands.find(request.command)
        # A turn that is played is paced by the other side, so only a refused one counts.
        is_turn = _is_turn(request)
        if not is_turn:
            call.spend("commands")
        try:
            if command is None:
                raise commands.unknown(request.command)
            call.check_allowed(command)
            arguments = command.bind(request.typed, request.args)
            if command.cost in ("tables", "studies"):
                call.spend(command.cost)
            message = await command.handler(call, **arguments)
        except Refusal:
            if is_turn:
                call.spend("commands")
            raise
        return Reply(True, message, command.public and not (message and message.secret))

    def _as_post(self, request: Request, message: Message) -> Post:
        return Post(club=request.club, to="asker", message=message, reply_to=request.reply_to)

    async def _tidy(self) -> None:
        now = self._house.now()
        if now > self._tidied_at + 3600:
            self._tidied_at = now
            await self._house.database.write(lambda c: outbox.forget_claims(c, now - _CLAIMS_KEPT))


def _is_turn(request: Request) -> bool:
    command = commands.find(request.command)
    return command is not None and command.cost is None


async def _patiently(request: Request, work: Callable[[], Awaitable[T]]) -> T:
    """A request with an id waits for the database. Whoever sent any other is still there to be told."""
    rejected = 0
    while True:
        try:
            return await work()
        except Unavailable as error:
            rejected += isinstance(error, Rejected)
            if not request.id or rejected == _TRIES_WHEN_REJECTED:
                raise
        await asyncio.sleep(0.5)  # short, since the sender's clock may be running again


def _fault(request: Request) -> Reply:
    log.exception("The command %r failed in club %s", request.command, request.club)
    return Reply(False, said("Something went wrong on our side. It is in the log for the operator."))
