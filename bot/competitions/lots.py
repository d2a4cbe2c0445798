"""Checking an event's draw by lot, for `/verify E3`."""

import re
from dataclasses import replace
from functools import partial

from bot.chat.message import File, Message, Span, code, line, listed, prose, said, strong
from bot.clubs.call import Call
from bot.wording import events as words
from engine.dice import commitment
from engine.refusal import Refusal
from storage import events


async def verified(call: Call, id: str) -> Message | None:
    """None if `id` names no draw. A game's id is longer."""
    if not (named := re.fullmatch("[Ee]([0-9]{1,4})", id.strip())):
        return None
    event = await call.read(partial(events.get, club=call.club.id, number=int(named[1])))
    draw, competition = event.draw, event.competition
    if not (draw and competition):
        raise Refusal(f"Event {event.number} has not started, so no draw has been made.")
    places = draw.places
    if competition.lots != tuple(places[nth] for nth in event.seeding):
        return said(
            line(strong("The draw does not check out"), ": its seeds give another order than was used.")
        )
    order = sorted(range(len(places)), key=places.__getitem__)
    message = said(
        line("The draw of ", words.name(event), " checks out."),
        line("Server seed ", code(draw.server_seed)),
        line(
            "Its SHA-256 ", code(commitment(draw.server_seed)), " must be the commitment that was announced."
        ),
        line(
            "Nonce ",
            code(draw.nonce),
            prose(", the SHA-256 of `seeds.txt`, which holds the entrants' seeds."),
        ),
        line(
            "The lots, with each entrant's number: ",
            listed([line(f"{event.entrants[n].name} ({n + 1})") for n in order], ", "),
        ),
        line("This prints those numbers with none of the bot's code:"),
        line(Span(draw.shell_line, "block")),
    )
    return replace(message, files=(File("seeds.txt", "|".join(draw.seeds).encode()),))
