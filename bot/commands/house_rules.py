"""The house rules as arguments, which `/open` takes for one table and `/club` for a club's defaults."""

from bot.commands.arguments import Argument

RULES = (
    Argument("jacoby", "Gammons count only on a cube that has been turned", "switch", named_only=True),
    Argument(
        "beavers", "Whoever is doubled may redouble at once and keep the cube", "switch", named_only=True
    ),
)
