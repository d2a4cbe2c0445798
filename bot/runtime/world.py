"""The three things that a test replaces, so that it need neither wait nor trust to luck."""

from dataclasses import dataclass, field
from random import Random, SystemRandom

from bot.runtime.retry import Retry
from bot.runtime.time import Time


@dataclass(frozen=True, slots=True)
class World:
    time: Time = field(default_factory=Time)
    retry: Retry = field(default_factory=Retry)
    random: Random = field(default_factory=SystemRandom)  # server seeds come from it, so it must be secret
