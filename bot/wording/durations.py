"""Lengths of time, dates and clocks in words."""

from datetime import UTC, datetime
from functools import lru_cache

import humanize

from engine.time_control import DAY, HOUR, MINUTE, TimeControl


@lru_cache(maxsize=64)  # nearly every turn names the same few
def spelled(seconds: float) -> str:
    """
    >>> spelled(827), spelled(6.2 * DAY)
    ('13 minutes and 47 seconds', '6 days and 5 hours')
    """
    unit, size = (
        ("hours", HOUR) if seconds >= DAY else ("minutes", MINUTE) if seconds >= HOUR else ("seconds", 1)
    )
    rounded = round(max(seconds, 0) / size) * size
    return humanize.precisedelta(rounded, minimum_unit=unit, suppress=("months", "years"))


def dial(seconds: float) -> str:
    """As short as a clock's face.

    >>> dial(827), dial(5400), dial(6.2 * DAY), dial(8 * DAY)
    ('13:47', '1 h 30 m', '6 d 4 h', '8 d')
    """
    whole = max(round(seconds), 0)
    if whole >= DAY:
        return f"{whole // DAY} d {whole % DAY // HOUR} h".removesuffix(" 0 h")
    if whole >= HOUR:
        return f"{whole // HOUR} h {whole % HOUR // MINUTE} m".removesuffix(" 0 m")
    return f"{whole // MINUTE}:{whole % MINUTE:02}"


def date(at: float) -> str:
    """
    >>> date(0)
    '1 Jan 00:00 UTC'
    """
    return f"{day(at)} {datetime.fromtimestamp(at, UTC):%H:%M} UTC"


def day(at: float) -> str:
    moment = datetime.fromtimestamp(at, UTC)
    return f"{moment.day} {moment:%b}"


def control(clock: TimeControl) -> str:
    """
    >>> control(TimeControl(DAY, 7 * DAY))
    '1 day a turn, and 7 days in reserve'
    """
    return f"{spelled(clock.delay)} a turn, and {spelled(clock.reserve)} in reserve"
