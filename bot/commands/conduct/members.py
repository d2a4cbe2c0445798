"""Reporting a message, and asking to be forgotten."""

from bot.chat.message import Choice, Hesitation, Message, said
from bot.chat.service import Service
from bot.clubs.call import Call
from bot.commands import command
from bot.commands.arguments import Argument
from bot.moderation import forgetting, reporting
from engine.refusal import Refusal

# The same for everybody, because a member is never told of a flag.
_KEPT = (
    "Your games stay, under a pseudonym and with the seeds they were played with."
    " Any losing score, sanction, open flag or open report stays too."
)


@command(
    "report",
    "conduct",
    "Report a message to the moderators. Nobody is told who reported it.",
    Argument("link", "A link to the message", "link"),
    Argument("reason", "What is wrong", "text"),
)
async def report(call: Call, link: str | None = None, reason: str = "", *, service: Service) -> Message:
    quoted = call.request.quoted
    if link and not quoted:
        quoted = await service.fetch(call.club.key, link, call.member)
    if not (quoted or reason):
        raise Refusal("Give a link to the message, or say what happened: `/report [link] [reason]`.")
    await reporting.file(call.club, call.write, call.member.id, quoted, reason)
    return said("Thank you. The moderators have your report, and nobody is told who made it.", secret=True)


@command(
    "forget",
    "conduct",
    "Erase your name, seed, statistics and place on the ladder.",
    Argument("confirm", "Erase them, which cannot be undone", choices=("confirm",)),
)
async def forget(call: Call, confirm: str | None = None) -> Message:
    forgetting.check_free(call.club, call.member.id)
    if not confirm:
        raise Hesitation(
            f"This erases your name, seed, statistics and place on the ladder, for good. {_KEPT}"
            " `/forget confirm` does it.",
            Choice("Forget me", "forget", {"confirm": "confirm"}),
        )
    await forgetting.forget(call)
    return said(f"The club has forgotten you. {_KEPT} Your next command enrols you anew.", secret=True)
