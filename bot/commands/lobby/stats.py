"""A member's figures. How closely they agree with the engine is between them and the moderators."""

from dataclasses import astuple
from operator import add

from bot.chat.message import Line, Message, counted, line, said, signed, strong
from bot.clubs.call import Call
from bot.commands import command
from bot.commands.arguments import Argument
from bot.wording.flags import figures
from storage import ladder, measurements
from storage.measurements import Form


@command(
    "stats",
    "lobby",
    "Show a member's points and games, and your own PR and engine agreement.",
    Argument("member", "Whose; your own if left out", "member"),
    public=True,
)
async def stats(call: Call, member: str | None = None) -> Message:
    whose = await call.find_member(member)
    rung = await call.read(lambda connection: ladder.rung(connection, call.club.id, whose.external_id))
    score = line(
        strong(whose.name or whose.external_id),
        f": {signed(whose.points)} on the ladder in {counted(whose.games, 'game')}",
        f", in place {rung.place}." if rung else ".",
    )
    if whose.external_id != call.member.id and not call.member.moderator:
        return said(score) if whose.name else said("The club holds no figures for that member.")
    rated = await call.read(lambda connection: measurements.form(connection, whose.id, rated=True))
    practice = await call.read(lambda connection: measurements.form(connection, whose.id, rated=False))
    forms = {"Ladder games": rated, "Practice games": practice}
    if rated.games and practice.games:
        forms["All games"] = Form(*map(add, astuple(rated), astuple(practice)))
    lines = [_form(label, form) for label, form in forms.items() if form.games]
    none = [line("No agreement or PR yet: 0 decisions measured. A game is measured soon after it ends.")]
    return said(score, *(lines or none), secret=True)


def _form(label: str, form: Form) -> Line:
    return line(f"{label} ({form.games:,}): {figures(form)}.")
