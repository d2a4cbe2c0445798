"""Discord's own moderation: quoting a message, acting for a moderator, and AutoMod's hits."""

import contextlib
import re
from datetime import UTC, datetime

import discord
from discord import Permissions

from bot.chat.clubs import Clubs
from bot.chat.message import one_line
from bot.chat.requests import Member, Quoted
from bot.chat.service import Sanction
from bot.chat.settings import Settings
from bot.services.discord import markdown, permissions
from engine.refusal import Refusal

REPORT = "Report to the club"
_LINK = re.compile(r"https?://(?:\w+\.)?discord(?:app)?\.com/channels/(\d{1,20})/(\d{1,20})/(\d{1,20})\b.*")
_NEEDED = {
    "delete": Permissions(manage_messages=True),
    "timeout": Permissions(moderate_members=True),
    "kick": Permissions(kick_members=True),
    "ban": Permissions(ban_members=True),
}
_MAX_REASON = 400
_MAX_TIMEOUT_MINUTES = 28 * 24 * 60


def quoted(message: discord.Message, author: discord.User | discord.Member, settings: Settings) -> Quoted:
    parts = [message.content, *(snapshot.content for snapshot in message.message_snapshots)]
    parts += [embed.description or "" for embed in message.embeds]
    parts += [f"[file: {file.filename}]" for file in message.attachments]
    parts += [f"[sticker: {sticker.name}]" for sticker in message.stickers]
    text = "\n".join(filter(None, parts)) or f"[Discord shows a bot the text only through Apps > {REPORT}.]"
    id, sent_at = f"{message.channel.id}/{message.id}", message.created_at.timestamp()
    return Quoted(id, message.jump_url, permissions.as_member(author, settings), text, sent_at)


async def fetch(guild: discord.Guild, link: str, reader: Member, settings: Settings) -> Quoted:
    found = _LINK.fullmatch(link)
    if not found or int(found[1]) != guild.id:
        raise Refusal(f"That is no link to a message of this server. Hold the message, and choose {REPORT}.")
    message = None
    with contextlib.suppress(discord.NotFound, discord.Forbidden):
        member = await guild.fetch_member(int(reader.id))
        if channel := await _readable(guild, int(found[2]), member):
            message = await channel.fetch_message(int(found[3]))
    if message is None:  # one answer, so that nobody learns what a hidden channel holds
        raise Refusal("There is no message at that link which both you and I can read.")
    author = await permissions.find_member(guild, message.author.id)
    return quoted(message, author or message.author, settings)


async def carry_out(guild: discord.Guild, moderator: Member, sanction: Sanction, now: float) -> None:
    actor = await permissions.find_member(guild, moderator.id)
    if actor is None or permissions.timed_out(actor, now):
        raise Refusal("You cannot moderate this server just now.")
    try:
        if sanction.kind == "delete":
            await _delete(guild, actor, sanction.message)
        else:
            await _punish(guild, actor, sanction, now)
    except discord.Forbidden:
        raise Refusal(f"Discord would not let me {sanction.kind}. Do it yourself, in Discord.") from None


async def caught(clubs: Clubs, hit: discord.AutoModAction, now: float) -> None:
    club = str(hit.guild_id)
    rule = "a rule"
    with contextlib.suppress(discord.HTTPException):
        rule = (await hit.fetch_rule()).name
    user = await permissions.find_member(hit.guild, hit.user_id)
    unknown = Member(str(hit.user_id), str(hit.user_id))
    author = permissions.as_member(user, clubs.settings(club)) if user else unknown
    text = hit.content or f"[Discord shows a bot only what was matched: {hit.matched_keyword or 'nothing'}]"
    # Each of a rule's actions is an event of its own. A blocked message has no id to merge them by.
    blocked = f"blocked/{hit.user_id}/{hit.rule_id}/{int(now // 60)}"
    id = f"{hit.channel_id}/{hit.message_id}" if hit.message_id else blocked
    link = markdown.address(club, id) if hit.message_id else ""
    await clubs.caught(club, Quoted(id, link, author, text, now), rule)


async def _readable(
    guild: discord.Guild, id: int, member: discord.Member
) -> discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread | None:
    try:
        channel = guild.get_channel_or_thread(id) or await guild.fetch_channel(id)
    except discord.InvalidData:  # it is another server's
        return None
    if isinstance(channel, discord.ForumChannel | discord.CategoryChannel):
        return None
    held = channel.permissions_for(member)
    if isinstance(channel, discord.Thread) and channel.is_private() and not held.manage_threads:
        try:
            await channel.fetch_member(member.id)
        except discord.NotFound:
            return None
    return channel if held.view_channel and held.read_message_history else None


async def _delete(guild: discord.Guild, actor: discord.Member, message: str) -> None:
    channel_id, _, message_id = message.partition("/")
    if not channel_id.isdigit():
        raise Refusal("AutoMod blocked that message, so there is nothing to delete.")
    with contextlib.suppress(discord.NotFound):  # it is gone already, which is what was wanted
        channel = await _readable(guild, int(channel_id), actor)
        if channel is None:
            raise Refusal("You cannot read that message's channel, so you cannot delete it.")
        _check_allowed("delete", channel.permissions_for(actor), channel.permissions_for(guild.me))
        await channel.get_partial_message(int(message_id)).delete()


async def _punish(guild: discord.Guild, actor: discord.Member, sanction: Sanction, now: float) -> None:
    _check_allowed(sanction.kind, actor.guild_permissions, guild.me.guild_permissions)
    target = await permissions.find_member(guild, sanction.member)
    if target and not _outranks(actor, target):
        raise Refusal(f"Your highest role is not above theirs, so you cannot {sanction.kind} them.")
    if target and not _outranks(guild.me, target):
        raise Refusal("My highest role is not above theirs. Move it up in Server Settings > Roles.")
    reason = one_line(f"For {actor.name}: {sanction.reason}".removesuffix(": "), _MAX_REASON)
    if sanction.kind == "ban":
        await guild.ban(discord.Object(sanction.member), reason=reason, delete_message_seconds=0)
    elif target is None:
        raise Refusal("They are no longer in the server. They can still be banned.")
    elif sanction.kind == "kick":
        await target.kick(reason=reason)
    elif target.guild_permissions.administrator:
        raise Refusal("Discord lets nobody time out an administrator.")
    elif sanction.minutes > _MAX_TIMEOUT_MINUTES:
        raise Refusal(f"A timeout is at most 28 days: {_MAX_TIMEOUT_MINUTES:,} minutes.")
    else:
        await target.timeout(datetime.fromtimestamp(now + 60 * sanction.minutes, UTC), reason=reason)


def _check_allowed(kind: str, theirs: Permissions, mine: Permissions) -> None:
    if missing := permissions.lacking(theirs, _NEEDED[kind]):
        raise Refusal(f"That takes the {missing} permission, which you do not have.")
    if missing := permissions.lacking(mine, _NEEDED[kind]):
        raise Refusal(f"I lack the {missing} permission. Give it to my role, or do this in Discord yourself.")


def _outranks(member: discord.Member, other: discord.Member) -> bool:
    owner = member.guild.owner_id
    return other.id != owner and (member.id == owner or member.top_role > other.top_role)
