"""Who was ahead through a game, and where it went wrong."""

import math
from collections.abc import Sequence

from render import chart, labels, pieces, png, shapes, text
from render.colours import Ink


def draw(values: Sequence[float], names: tuple[str, str], marks: Sequence[int] = ()) -> bytes:
    """`values` are side 0's equity at each decision. The decisions at `marks` are numbered in that order."""
    canvas = chart.page("Who was ahead", 724)
    reach = max(math.ceil(max(map(abs, values), default=0) * 2) / 2, 1)
    plot = chart.Plot(canvas, len(values), -reach, reach, top=chart.TITLE + 66, height=420)
    # Each side's lead grows toward its own end of the board, so the scale has no signs.
    plot.rule_scale(chart.round_step(2 * reach, 6), lambda value: f"{abs(value):g}")
    plot.shade(values, Ink.BLACK_RING, Ink.WHITE_RING)
    plot.trace(values, Ink.GOLD)
    for side, y in enumerate((plot.top - 42, plot.top + plot.height + 46)):
        pieces.checker(canvas, (plot.left + 20, y), side, 40)
        text.write(canvas, labels.name(names[side]), (plot.left + 54, y), 32, room=plot.width - 54)
    for rank, nth in reversed(list(enumerate(marks, 1))):
        if 0 <= nth < len(values):
            centre = (plot.x(nth), plot.y(values[nth]))
            canvas.stamp(shapes.disc(52), centre, Ink.PAGE)
            canvas.stamp(shapes.disc(46), centre, Ink.LOSS)
            text.write(canvas, str(rank), centre, 30, Ink.BLACK, "centre")
    worst = "; the worst are numbered" if marks else ""
    chart.caption(canvas, f"Equity over {len(values)} decisions{worst}")
    return png.encode(canvas)
