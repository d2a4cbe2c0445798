"""From an event to a request: which command, in which club, at which table, and who else could see it."""

import hashlib
from dataclasses import replace

from bot import commands
from bot.chat.message import Span, line, listed, prose, said
from bot.chat.requests import Request
from bot.commands import Command
from bot.services.matrix import choices, files, links, markup, quoting, typed
from bot.services.matrix.address import Address
from bot.services.matrix.events import Event, part, text
from bot.services.matrix.places import Places
from bot.services.matrix.speaking import relation
from engine.refusal import Refusal


class Hearing:
    def __init__(self, places: Places) -> None:
        self._places, self._account, self._clubs = places, places.account, places.clubs
        self._last_club: dict[str, str] = {}  # where each member last gave a command

    async def request(self, event: Event) -> Request | None:
        """None for all that is not a command of ours."""
        places, me = self._places, self._account.user
        if not (clubs := places.clubs_of(event.room)):
            return None
        if event.type == "m.reaction":
            return await self._reaction(event, clubs)
        names = (me, self._account.rooms[event.room].name_of(me))
        if not (found := typed.command_in(event, names)):
            return None
        word, words = found
        # Any other word is another bot's. But a player whose clock is running must hear of a slip.
        seated = any(self._clubs.is_seated(club, event.sender) for club in clubs)
        if not (command := commands.find(word) or (typed.slip_for(word) if seated else None)):
            return None
        try:
            club, words = self._club(event, clubs, command, words)
        except Refusal as refusal:
            await self._turn_away(event, refusal)
            return None
        request = self._request(event, club, command, event.related("m.thread"), event.id)
        return await self._with_what_it_points_at(replace(request, command=word, typed=words), event, command)

    async def _reaction(self, event: Event, clubs: list[str]) -> Request | None:
        key, target = text(event.relation, "key").replace("\ufe0f", ""), event.related("m.annotation")
        if key not in choices.REACTIONS or not target:
            return None
        board = await self._account.read(event.room, target)
        if not (board and board.sender == self._account.user):
            return None
        meant = part(board.content, choices.FIELD, key)
        if not (command := commands.find(text(meant, "command"))):
            return None
        try:
            club, _ = self._club(event, clubs, command, "")
        except Refusal:
            return None
        request = self._request(event, club, command, board.related("m.thread"), "")
        return replace(request, args=meant["args"], decision=meant["decision"])

    def _request(self, event: Event, club: str, command: Command, thread: str, answered: str) -> Request:
        places = self._places
        at, number = places.teams.get(event.room) or places.threads.get(thread) or ("", 0)
        table = number if at == club and self._clubs.table(club, number) else None
        direct = places.is_direct(event.room)
        hushed = command.name == "report" and not direct
        address = Address(event.sender, event.room, answered, thread, command.group == "moderators", hushed)
        self._last_club[event.sender] = club
        return Request(
            club=club,
            member=places.member(club, event.sender),
            command=command.name,
            sent_at=event.sent_at,
            table=table,
            overheard=not (direct or (table and event.room in places.teams)),
            id=event.id,
            reply_to=str(address),
        )

    async def _with_what_it_points_at(self, request: Request, event: Event, command: Command) -> Request:
        if any(argument.kind == "file" for argument in command.arguments):
            upload = files.upload_in(self._account, event)
            if not upload and event.replied_to:
                replied = await self._account.read(event.room, event.replied_to)
                upload = files.upload_in(self._account, replied) if replied else None
            return replace(request, upload=upload)
        if command.name == "report" and event.replied_to and not self._places.is_direct(event.room):
            link = links.to(event.room, event.replied_to)
            try:
                quoted = await quoting.at_link(self._places, request.club, link, event.sender)
            except Refusal:  # given the link, the command itself meets that refusal and answers with it
                return replace(request, args={"link": link})
            return replace(request, quoted=quoted)
        return request

    def _club(self, event: Event, clubs: list[str], command: Command, words: str) -> tuple[str, str]:
        """Away from a club's own room: the one named, linked to, sat in, or last spoken in."""
        places, user, rooms = self._places, event.sender, self._account.rooms.joined
        if event.room in places.club_rooms:
            return event.room, words
        clubs = [club for club in clubs if club in rooms and rooms[club].has_joined(user)]
        if not clubs:
            raise Refusal("Join the club's room first. Commands work here for its members.")
        first, _, rest = words.partition(" ")
        named, *message = links.read(first.strip("<>")) or [""]
        named = places.teams.get(named, (named,))[0]
        for club in clubs:
            if named in (club, places.club_rooms[club], rooms[club].address):
                return club, words if message else rest
        if command.group == "moderators":  # a guess could act on another club's report of the same number
            clubs = [club for club in clubs if rooms[club].moderates(user)] or clubs[:1]
            if len(clubs) > 1:
                ways = [Span(f"{command.name} {rooms[club].address}", "command") for club in clubs]
                raise Refusal(f"Name the club first: {said(listed(ways, ' or ')).text(markup.PREFIX)}.")
        seated = [club for club in clubs if self._clubs.is_seated(club, user)] or clubs
        return self._last_club[user] if self._last_club.get(user) in seated else seated[0], words

    async def _turn_away(self, event: Event, refusal: Refusal) -> None:
        """With no club there is no outbox. The key is the command's, so a repeat is not answered twice."""
        if self._account.pace.spare:
            (content,) = markup.contents([line(prose(str(refusal)))], lambda _: "")
            content |= {"msgtype": "m.notice", "m.relates_to": relation(event.related("m.thread"), event.id)}
            await self._account.send(event.room, content, hashlib.sha256(event.id.encode()).hexdigest())
