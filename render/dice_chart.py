"""How often each face came up, beside what fair dice would give."""

from engine.analysis.dice_stats import FACES, DiceTally
from render import chart, pieces, png, text
from render.colours import Ink

_BAR = 100


def draw(tally: DiceTally, title: str) -> bytes:
    canvas = chart.page(title, 720)
    highest = max(*tally.faces, 5) * 1.15
    # Bars stand on the odd places, and the even ones are the gaps.
    plot = chart.Plot(canvas, 2 * FACES + 1, 0, highest, top=chart.TITLE + 50, height=360)
    plot.rule_scale(max(chart.round_step(highest), 1), _count)
    floor = plot.y(0)
    for face, count in enumerate(tally.faces, 1):
        x, top = plot.x(2 * face - 1), plot.y(count)
        canvas.fill(x - _BAR // 2, top, _BAR, floor - top, Ink.FELT)
        pieces.die(canvas, (x, floor + 50), 1, face, 68)
    plot.dashed(tally.dice / FACES, Ink.GOLD)
    for face, count in enumerate(tally.faces, 1):
        text.write(canvas, _count(count), (plot.x(2 * face - 1), floor - 28), 30, align="centre")

    verdict, ink = _verdict(tally)
    text.write(canvas, verdict, (chart.MARGIN, chart.TITLE + 10), 32, ink)
    doubles = f"{tally.doubles_share:.1%} doubles (fair: 16.7%)" if tally.turns else "no turns yet"
    text.write(canvas, f"{tally.dice:,} dice · {doubles}", (chart.WIDTH // 2, 636), 32, align="centre")
    chart.caption(canvas, "The dashed line is an even share", Ink.GOLD)
    return png.encode(canvas)


def _count(count: float) -> str:
    if count >= 1e6:
        return f"{count / 1e6:.3g}M"
    return f"{count / 1e3:.3g}k" if count >= 1e4 else f"{count:.0f}"


def _verdict(tally: DiceTally) -> tuple[str, Ink]:
    if tally.too_few:
        return "Too few dice to judge", Ink.MUTED
    chance = f"p = {tally.p_value:.3f}" if tally.p_value >= 0.001 else "p < 0.001"
    if tally.looks_fair:
        return f"As even as fair dice are ({chance})", Ink.GAIN
    return f"More uneven than fair dice usually are ({chance})", Ink.LOSS
