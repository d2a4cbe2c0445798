"""A table's score sheet, which keeps those who have left."""

from dataclasses import dataclass, field

_LINES_KEPT = 50  # a table may run for months; its totals are kept for ever, its lines are not


@dataclass(frozen=True, slots=True)
class Sheet:
    totals: dict[str, int] = field(default_factory=dict)
    lines: tuple[tuple[str, dict[str, int]], ...] = ()  # the latest games' ids and points
    games: int = 0

    def after(self, game: str, points: dict[str, int]) -> "Sheet":
        return Sheet(self._plus(points, 1), (*self.lines, (game, points))[-_LINES_KEPT:], self.games + 1)

    def voided(self, game: str, points: dict[str, int]) -> "Sheet":
        """The sheet with the `points` of one of its games taken back."""
        lines = tuple((id, dict.fromkeys(line, 0) if id == game else line) for id, line in self.lines)
        return Sheet(self._plus(points, -1), lines, self.games)

    def _plus(self, points: dict[str, int], sign: int) -> dict[str, int]:
        return self.totals | {player: self.totals.get(player, 0) + sign * n for player, n in points.items()}
