"""From an event to a request: which command, at which table, and who else could see it."""

from dataclasses import replace

from bot import commands
from bot.chat.notes import TableKey
from bot.chat.requests import Request
from bot.commands import Command
from bot.services.matrix import fields, links, quoting
from bot.services.matrix.address import Address
from bot.services.matrix.client import files
from bot.services.matrix.client.encryption import SEALED
from bot.services.matrix.client.events import Event, part, text
from bot.services.matrix.inbound import typed
from bot.services.matrix.inbound.club_meant import club_meant
from bot.services.matrix.outbound import choices
from bot.services.matrix.outbound.answers import Answers
from bot.services.matrix.places import Places
from engine.refusal import Refusal

FLAG = "🚩"  # reports a message. Unlike a deleted reply, a deleted reaction leaves no mark in the room
_UNREADABLE = "I could not decrypt this. If it was a command, let your client send to unverified devices."


class Requests:
    def __init__(self, places: Places, answers: Answers) -> None:
        self._places, self._account, self._clubs = places, places.account, places.clubs
        self._answers = answers
        self._last_club: dict[str, str] = {}  # where each member last gave a command

    def command_in(self, event: Event) -> Command | None:
        return commands.find(found[0]) if (found := self._typed(event)) else None

    async def of(self, event: Event) -> Request | None:
        """None for all that is not a command of ours."""
        if not (clubs := self._places.clubs_of(event.room)):
            return None
        seated = any(self._clubs.is_seated(club, event.sender) for club in clubs)
        try:
            if event.type == "m.reaction":
                return await self._reaction(event)
            if event.type == SEALED and event.content and seated:
                raise Refusal(_UNREADABLE)
            word, words = self._typed(event) or ("", "")
            # Any other word is another bot's. But a player whose clock is running must hear of a slip.
            if command := commands.find(word) or (typed.slip_for(word) if seated else None):
                return replace(await self._message(event, command, words), command=word)
        except Refusal as refusal:
            self._answers.aside(event, str(refusal))
        return None

    def _typed(self, event: Event) -> tuple[str, str] | None:
        me, room = self._account.user, self._account.rooms.joined.get(event.room)
        return typed.command_in(event, (me, room.name_of(me))) if room else None

    async def _message(self, event: Event, command: Command, words: str) -> Request:
        account, thread = self._account, event.related("m.thread")
        replied = await account.read(event.room, event.replied_to) if event.replied_to else None
        # A closed table's thread is no longer noted, but its root still says whose it was.
        root = (
            await account.read(event.room, thread) if thread and thread not in self._places.threads else None
        )
        if event.replied_to and not replied and command.group == "play" and not thread:
            raise Refusal("I cannot read the message that this replies to. Send the command by itself.")
        shown = self._table_shown(replied) or self._table_shown(root)
        request = self._request(
            event, command, words, shown, Address(event.sender, event.room, event.id, thread)
        )
        if any(argument.kind == "file" for argument in command.arguments):
            upload = files.upload_in(account, event) or files.upload_in(account, replied or event)
            return replace(request, upload=upload)
        if command.name == "report" and event.replied_to:
            return await self._quoting(request, event.room, event.replied_to)
        return request

    async def _reaction(self, event: Event) -> Request | None:
        key, target = text(event.relation, "key").replace("\ufe0f", ""), event.related("m.annotation")
        if not target or key not in (FLAG, *choices.REACTIONS, *choices.NUMBERS):
            return None
        if key == FLAG and (report := commands.find("report")):
            request = self._request(event, report, "", None, Address(event.sender, event.room, event.id))
            return await self._quoting(request, event.room, target)
        board = await self._account.read(event.room, target)
        if not (board and board.sender == self._account.user):
            return None
        meant = part(board.content, fields.CHOICES, key)
        if not (command := commands.find(text(meant, "command"))):
            return None
        address = Address(event.sender, event.room, thread=board.related("m.thread"))
        request = self._request(event, command, "", fields.table_in(board), address)
        return replace(request, args=meant["args"], decision=meant["decision"])

    def _table_shown(self, event: Event | None) -> TableKey | None:
        return fields.table_in(event) if event and event.sender == self._account.user else None

    def _request(
        self, event: Event, command: Command, words: str, shown: TableKey | None, address: Address
    ) -> Request:
        """`shown` is the table of the message that it answers."""
        places, direct = self._places, self._places.is_direct(event.room)
        at, number = shown or places.teams.get(event.room) or places.threads.get(address.thread) or ("", 0)
        club, words = club_meant(places, event, command, words, at or self._last_club.get(event.sender, ""))
        self._last_club[event.sender] = club
        # A play that was meant for a table that has closed must not go to another.
        in_view = at == club and (command.group == "play" or self._clubs.table(club, number))
        hushed = command.name == "report" and not direct
        return Request(
            club=club,
            member=places.member(club, event.sender),
            command=command.name,
            typed=words,
            sent_at=event.sent_at,
            table=number if in_view else None,
            overheard=not (direct or (in_view and places.teams.get(event.room) == (club, number))),
            id=event.id,
            reply_to=str(replace(address, moderating=command.group == "moderators", hushed=hushed)),
        )

    async def _quoting(self, request: Request, room: str, event: str) -> Request:
        link = links.to(room, event)
        try:
            return replace(
                request, quoted=await quoting.at_link(self._places, request.club, link, request.member.id)
            )
        except Refusal:  # given the link, the command itself meets that refusal and answers with it
            return request if self._places.is_direct(room) else replace(request, args={"link": link})
