"""What any member can ask of the club about conduct and privacy."""

from bot.call import Call
from bot.commands import command
from bot.commands.arguments import Argument
from bot.message import Message, said
from bot.moderation import reporting
from engine.refusal import Refusal


@command(
    "report",
    "conduct",
    "Report a message to the moderators. Nobody is told who reported it.",
    Argument("link", "A link to the message", "link"),
    Argument("reason", "What is wrong", "text"),
)
async def report(call: Call, link: str | None = None, reason: str = "") -> Message:
    quoted = call.request.quoted
    if link and not quoted:
        quoted = await call.house.service.fetch(call.club.key, link, call.member)
    if not (quoted or reason):
        raise Refusal("Give a link to the message, or say what happened: `/report [link] [reason]`.")
    await reporting.file(call.club, call.write, call.member.id, quoted, reason)
    return said("Thank you. The moderators have your report, and nobody is told who made it.", secret=True)
