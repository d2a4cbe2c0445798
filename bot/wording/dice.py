"""What is said about seeds, rolls and their checks."""

from collections.abc import Iterable

from bot.chat.message import (
    File,
    Line,
    Message,
    Span,
    code,
    counted,
    line,
    listed,
    prose,
    said,
    signed,
    strong,
)
from bot.wording.facts import TableFacts
from engine import record as records
from engine.analysis.dice_stats import DiceTally
from engine.dice import Seal, shell_line
from engine.events import Roll
from engine.game import Game
from engine.record import Record

_HIDDEN = line("Server seed: hidden until the game ends")
_MOST_ROLLS_SHOWN = 120


def sealed(seal: Seal) -> Message:
    return said(line(strong(f"Game {seal.game}"), " has not begun."), _commitment(seal.commitment), _HIDDEN)


def live(facts: TableFacts, game: Game) -> Message:
    lines = (
        line(strong(f"Game {game.id}"), " is being played."),
        _commitment(game.seeds.seal.commitment, facts.commitment_links.get(game.id, "")),
        line("Client seed: ", code(game.seeds.client_seed), _link("nonce", facts.nonce_link)),
        _HIDDEN,
    )
    return _with_rolls(lines, game.id, (entry for entry in game.log if isinstance(entry, Roll)))


def finished(record: Record) -> Message:
    return _with_rolls(revealed(record).lines, record.game, record.rolls)


def revealed(record: Record) -> Message:
    return said(
        listed_game(record),
        _commitment(record.commitment, record.commitment_link),
        line("Client seed: ", code(record.client_seed), _link("nonce", record.nonce_link)),
        line("Server seed: ", code(record.server_seed)),
    )


def verified(record: Record, n: int | None) -> Message:
    roll = record.rolls[n - 1] if n else next(roll for roll in record.rolls if roll.kind == "opening")
    commitment = (
        Span("commitment", "link", record.commitment_link) if record.commitment_link else "commitment"
    )
    nonce = Span("nonce", "link", record.nonce_link) if record.nonce_link else "nonce"
    lines = (
        line(strong(f"Game {record.game} is sound.")),
        line("The server seed is the one that the ", commitment, " promised before the game."),
        line(f"All {len(record.rolls)} rolls follow from it, the players' seeds and the ", nonce, "."),
        line("Every play and cube action was legal, and the points add up."),
        prose(
            f"This line prints roll {roll.n}: {' '.join(map(str, roll.dice))}. For another, change the number"
            f" after the colon, or type `/verify {record.game} 2`."
        ),
        line(Span(shell_line(record.server_seed, record.client_seed, roll.n, len(roll.dice)), "block")),
    )
    return Message(lines, files=(record_file(record),))


def unsound(record: Record, fault: str) -> Message:
    return Message(
        (line(strong(f"Game {record.game} does not check."), f" {fault}"),), files=(record_file(record),)
    )


def record_file(record: Record) -> File:
    return File(f"{record.game}.json", records.write(record).encode())


def listed_game(record: Record) -> Line:
    points = [line(f"{record.name(player)} {signed(won)}") for player, won in record.points.items()]
    kind = "void" if record.void else "ladder" if record.rated else "practice"
    return line(code(record.game), f"  {record.ended[:16].replace('T', ' ')}  {kind}  ", listed(points, ", "))


def statistics(name: str, tally: DiceTally) -> Message:
    lines = [line(strong(name), f"'s games have had {tally.dice:,} dice.")]
    if tally.dice:
        lines.append(line(" · ".join(f"{face}: {count:,}" for face, count in enumerate(tally.faces, 1))))
    if tally.turns:
        lines.append(
            line(f"Doubles: {tally.doubles_share:.1%} of {counted(tally.turns, 'roll')} (expected 16.7%).")
        )
    if tally.too_few:
        return said(*lines, "That is too few to judge: it takes 30.")
    verdict = "that looks fair" if tally.looks_fair else "fair dice are this uneven less than once in 100"
    return said(
        *lines,
        f"Chi-square {tally.chi_square:.2f} (5 degrees of freedom), p = {tally.p_value:.3f}: {verdict}.",
    )


def _commitment(commitment: str, link: str = "") -> Line:
    return line("Commitment: ", code(commitment), _link("as posted", link))


def _link(text: str, link: str) -> Line:
    return line(" (", Span(text, "link", link), ")") if link else ()


def _with_rolls(lines: tuple[Line, ...], game: str, rolls: Iterable[Roll]) -> Message:
    log = [f"{roll.n}:{'-'.join(map(str, roll.dice))}" for roll in rolls]
    shown = line("Rolls: ", code(" ".join(log[-_MOST_ROLLS_SHOWN:])))
    if len(log) <= _MOST_ROLLS_SHOWN:
        return Message((*lines, shown))
    whole = File(f"{game}-rolls.txt", "\n".join([*log, ""]).encode())
    return Message((*lines, shown, line("The earlier rolls are in the file.")), files=(whole,))
