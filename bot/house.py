"""What all the clubs of one chat service share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from bot.config import Config
from bot.delivery import Delivery
from bot.pictures import Easel
from bot.service import Service
from bot.tasks import Tasks
from bot.workers import Workers
from storage.database import Database

if TYPE_CHECKING:
    from bot.tables.runner import Runner


@dataclass
class House:
    config: Config
    service: Service
    database: Database
    workers: Workers
    easel: Easel
    tasks: Tasks  # all that a command sets going: deliveries, practice bots, lapses
    delivery: Delivery
    now: Callable[[], float]  # seconds since the epoch; clocks run on the event loop's time instead
    game_ended: Callable[[], None] = field(default=lambda: None)
    runners: Callable[[], list["Runner"]] = field(default=list)  # the open tables of all its clubs
    connected: bool = False  # the service has been reached at least once
