"""What there is to tell about an open table. It is stored, as part of `bot.tables.state.TableState`."""

from dataclasses import dataclass, field

from engine.table import Table


@dataclass(frozen=True, slots=True)
class TableFacts:
    number: int
    table: Table
    title: str = ""
    names: dict[str, str] = field(default_factory=dict)  # of those on its score sheet or in a seat
    commitment_links: dict[str, str] = field(default_factory=dict)  # by game, until it has ended
    nonce_link: str = ""

    def name(self, player: str) -> str:
        return self.names.get(player, player)
