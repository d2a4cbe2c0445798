"""Finds and runs GNU Backgammon, which the tests use as an oracle."""

import os
import shutil
import subprocess
import tempfile

import pytest

GNUBG = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")

needs_gnubg = pytest.mark.skipif(GNUBG is None, reason="GNU Backgammon (Debian's gnubg) is not installed")


def run(commands, timeout=None):
    """All that GNU Backgammon prints, errors included, for a list of its commands."""
    if GNUBG is None:
        raise SystemExit("This needs GNU Backgammon: install Debian's gnubg.")
    # A home of its own keeps the user's settings out of the result, and our runs out of their home.
    with tempfile.TemporaryDirectory() as home:
        return subprocess.run(
            [GNUBG, "--tty", "--quiet", "--no-rc"],
            input="\n".join(commands) + "\n",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            env={**os.environ, "HOME": home, "LC_ALL": "C.UTF-8", "LANGUAGE": "en"},
            cwd=home,
            timeout=timeout,
            check=True,
        ).stdout
