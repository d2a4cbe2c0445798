"""Remakes docs/images/matrix-nheko.png: a chouette in an encrypted room, as the client nheko shows it.

python -m tests.bench.matrix_screenshot

It needs Debian's nheko, xvfb and xdotool.
"""

import asyncio
import contextlib
import os
import subprocess
import tempfile
from pathlib import Path

from PIL import ImageGrab

from tests import synapse as homeserver
from tests.bot.matrix.clubhouse import clubhouse
from tests.memory_chat import until

PICTURE = Path(__file__).parents[2] / "docs/images/matrix-nheko.png"
WIDTH, HEIGHT = 820, 1000
NAMES = ("ann", "bo", "cy")

_KEYS = "/_matrix/client/v3/keys/query"
# They close two offers to set up encryption, and open the room.
_CLICKS = ((WIDTH - 66, HEIGHT - 39), (168, 65), (100, 75))


@contextlib.contextmanager
def started(*command, **how):
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, **how
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def write_profile(home, url, login):
    file = home / ".config/nheko/nheko.conf"
    file.parent.mkdir(parents=True)
    file.write_text(
        "[General]\nrun_without_secure_secrets_service=true\n"
        f"[auth]\nhome_server={url}\nuser_id=@{login.user}\ndevice_id={login.device}\naccess_token={login.token}\n"
        "[user]\ntheme=light\ngroup_view=false\nwindow\\start_in_tray=false\n"
        f"[window]\nwidth={WIDTH}\nheight={HEIGHT}\n"
    )


async def play(club):
    """A few turns, and then the box doubles."""
    box, captain, _ = await club.start(*NAMES)
    for _ in range(5):
        await club.say(*club.next_command(), thread=club.thread())
    await club.play_until("move", captain)
    await club.say(*club.next_command(), thread=club.thread())
    await club.say(box, "!double", thread=club.thread())


async def photograph(synapse, folder):
    async with clubhouse(synapse, folder, *NAMES, encrypted=True) as club:
        watcher = synapse.register("di")
        synapse.ask(f"/_matrix/client/v3/join/{club.club}", {}, watcher.token)
        write_profile(folder, synapse.url, watcher)
        size, asked = f"{WIDTH}x{HEIGHT}x24", {"device_keys": {watcher.user: []}}
        with started("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", size) as screen:
            display = f":{screen.stdout.readline().strip()}"
            environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "DISPLAY": display}
            with started("nheko", env=environment | {"LANG": "C.UTF-8", "QT_QUICK_BACKEND": "software"}):
                await until(lambda: synapse.ask(_KEYS, asked, watcher.token)["device_keys"][watcher.user])
                await play(club)
                for x, y in _CLICKS:
                    subprocess.run(
                        ["xdotool", "mousemove", str(x), str(y), "click", "1"], env=environment, check=True
                    )
                    await asyncio.sleep(5)
                ImageGrab.grab(xdisplay=display).save(PICTURE, optimize=True)


def main():
    # Debian's nheko is older than authenticated media.
    with (
        tempfile.TemporaryDirectory() as folder,
        homeserver.running(Path(folder, "synapse"), enable_authenticated_media=False) as synapse,
    ):
        asyncio.run(photograph(synapse, Path(folder)))
    print(PICTURE)


if __name__ == "__main__":
    main()
