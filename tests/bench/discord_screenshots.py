"""Plays a chouette on simcord, and photographs it for the manual with simcord's imitation of Discord.

python -m tests.bench.discord_screenshots    (needs simcord[screenshot], and Chromium on the PATH)
"""

import asyncio
import io
import shutil
import sys
import tempfile
from datetime import UTC, datetime
from functools import partialmethod
from pathlib import Path
from unittest.mock import patch

from PIL import Image, ImageDraw, ImageFont

from engine import notation
from engine.analysis import evaluator
from tests.bot.discord.stage import discord_stage, labels
from tests.club import config_for

IMAGES = Path(__file__).parents[2] / "docs" / "images"
WIDTH, STRIP = 520, 26


async def photograph(stage, name, viewer, message):
    now = datetime.fromtimestamp(stage.time.now(), UTC)
    channel, viewers = stage.channel(message.channel_id), [stage.member(viewer)]
    async with stage.env.preview(channel, viewers=viewers, presentation_time=now) as preview:
        capture = await preview.screenshot(target=message, viewport=(WIDTH, 900), allow_incomplete=True)
    shot = Image.open(io.BytesIO(capture.png)).convert("RGB")
    framed = Image.new("RGB", (shot.width, shot.height + STRIP), "#111214")
    framed.paste(shot)
    caption = "Simulated: the real bot on simcord, not Discord's own app"
    ImageDraw.Draw(framed).text((10, shot.height + 5), caption, "#b5bac1", ImageFont.load_default(13))
    framed.save(IMAGES / f"discord-{name}.png", optimize=True)


def best_play(stage):
    return notation.write(evaluator.rate_plays(stage.table().position, plies=1)[0].play)


async def play_until(stage, player, kind):
    while (table := stage.table()).game and ((wait := table.waiting[0]).player, wait.kind) != (player, kind):
        await stage.say(wait.player, f"/move {best_play(stage)}" if wait.kind == "move" else "/roll")


async def evening(stage):
    await stage.say("ann", "/open seats:6 name:Friday night")
    for name in ("bo", "cy", "di"):
        await stage.press(name, stage.card, "Sit")
    await photograph(stage, "lobby", "ann", stage.card)

    await stage.press("ann", stage.card, "Start")
    box, captain, first, second = stage.table().order
    for player, kind in ((box, "roll"), (captain, "roll"), (box, "roll"), (captain, "move")):
        await play_until(stage, player, kind)
    await photograph(stage, "turn", captain, stage.turn)
    picker = await stage.press(captain, stage.turn, "Move")
    await stage.press(captain, picker, labels(picker)[0])
    await photograph(stage, "picker", captain, picker)
    await stage.say(first, f"/suggest {best_play(stage)}")
    await photograph(stage, "team", captain, stage.messages(stage.team_thread)[-1])

    await stage.say(captain, "/adopt")
    await play_until(stage, captain, "roll")
    for member in (first, captain):
        await stage.press(member, stage.turn, "Double my cube")
    await photograph(stage, "double", box, stage.turn)

    await stage.press(box, stage.turn, "Take all")
    await play_until(stage, None, None)
    result = next(message for message in stage.messages(stage.thread) if "Verify" in labels(message))
    await photograph(stage, "verify", second, await stage.press(second, result, "Verify"))


async def main():
    from playwright.async_api import BrowserType

    chromium = shutil.which("chromium") or sys.exit("Install Chromium first.")
    launch = partialmethod(BrowserType.launch, executable_path=chromium)
    with tempfile.TemporaryDirectory() as folder, patch.object(BrowserType, "launch", launch):
        async with discord_stage(config_for(folder, clocks={"between_games_seconds": 600})) as stage:
            await evening(stage)


if __name__ == "__main__":
    asyncio.run(main())
