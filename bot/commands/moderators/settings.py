"""A club's own settings."""

from pydantic import ValidationError

from bot.chat.message import Message, Span, line, listed, one_line, prose, said, strong
from bot.chat.requests import DEFAULT_TIER
from bot.chat.service import Service
from bot.chat.settings import Settings
from bot.clubs.call import Call
from bot.commands import command
from bot.commands.arguments import Argument
from bot.config import Clocks, explain
from engine.refusal import Refusal
from storage import clubs

_MOST = 20  # channels, and tiers
_CLOCKS = {
    "turn_seconds": "To roll, and to play",
    "cube_seconds": "To answer a double",
    "cube_window_seconds": "For the crew to double before the team rolls",
    "between_games_seconds": "The pause between games",
}


@command(
    "club",
    "moderators",
    "Show or change the club's channels, tiers and clocks.",
    Argument("channel", "Add a channel for tables, or take it away again", "channel", named_only=True),
    Argument("moderators", "The channel for flags and reports", "channel", named_only=True),
    Argument(
        "role",
        "A role or power level, to give a tier; without a tier it loses its own",
        "role",
        named_only=True,
    ),
    Argument("tier", "The name of that role's tier", "text", named_only=True),
    *(Argument(name, help, "number", named_only=True) for name, help in _CLOCKS.items()),
    Argument(
        "reset",
        "Go back to the defaults",
        choices=("channels", "moderators", "tiers", "clocks"),
        named_only=True,
    ),
)
async def club(
    call: Call,
    channel: str | None = None,
    moderators: str | None = None,
    role: str | None = None,
    tier: str | None = None,
    reset: str | None = None,
    *,
    service: Service,
    **clocks: float,
) -> Message:
    key = call.club.key
    channel = channel and await service.channel(key, channel, private=False)
    moderators = moderators and await service.channel(key, moderators, private=True)
    role = role and service.role(role)
    now = call.club.settings
    if reset:
        now = Settings(**now.model_dump(exclude={"moderators_channel" if reset == "moderators" else reset}))
    if tier and not role:
        raise Refusal("Name the role or power level too: `/club role:… tier:…`.")
    channels = [kept for kept in now.channels if kept != channel]
    channels += [channel] if channel and channel not in now.channels else []
    tiers = {other: name for other, name in now.tiers.items() if other != role}
    tiers |= {role: one_line(tier, 32)} if role and tier else {}
    if max(len(channels), len(tiers)) > _MOST:
        raise Refusal(f"A club has at most {_MOST} channels and {_MOST} tiers.")
    try:
        Clocks(**clocks)
    except ValidationError as error:
        raise Refusal(explain(error)) from None
    new = Settings(
        channels=tuple(channels),
        moderators_channel=moderators or now.moderators_channel,
        tiers=tiers,
        clocks=now.clocks | clocks,
    )
    if new != call.club.settings:
        await call.write(
            lambda connection: clubs.set_settings(connection, call.club.id, new.model_dump_json())
        )
        call.club.configure(new)
    return _shown(new, call.club.clocks)


def _shown(settings: Settings, clocks: Clocks) -> Message:
    channels = [Span(channel, "channel", channel) for channel in settings.channels]
    moderators = Span(settings.moderators_channel, "channel", settings.moderators_channel)
    tiers = [line(f"{tier} for ", Span(role, "role", role)) for role, tier in settings.tiers.items()]
    return said(
        line(strong("Tables"), ": ", listed(channels) if channels else "in any channel"),
        line(strong("Moderators' channel"), ": ", moderators if moderators.ref else "none set here"),
        line(strong("Tiers"), ": ", listed([*tiers, line(f"{DEFAULT_TIER} by default")], ", ")),
        line(strong("Clocks"), ": ", ", ".join(f"{name} {getattr(clocks, name):g}" for name in _CLOCKS)),
        prose("`/help club` says how to change them."),
        secret=True,
    )
