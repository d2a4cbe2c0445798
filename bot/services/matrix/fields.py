"""What the bot writes into its own events beside their words. So they mean the same after a restart."""

from bot.services.matrix.client.events import Event, part, text

CHOICES = "chouette.reactions"  # the command that each reaction to it stands for
TABLE = "chouette.table"  # the club and the table that a reply or a reaction to it means
AUTHOR = "chouette.author"  # the member whose words it passes on


def table_in(event: Event) -> tuple[str, int] | None:
    table = part(event.content, TABLE)
    return (table["club"], table["number"]) if table else None


def author_of(event: Event, me: str) -> str:
    return (event.sender == me and text(event.content, AUTHOR)) or event.sender
