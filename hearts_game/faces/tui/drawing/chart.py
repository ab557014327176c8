"""The four totals over a game, as lines."""

from collections.abc import Sequence

import numpy as np
from textual.geometry import Region

from hearts_env import Rules, Table
from hearts_game.faces.tui.drawing.canvas import Canvas, Ink, clipped
from hearts_game.faces.tui.drawing.look import CORAL, GOLD, MINT, Look

_COLOURS = (GOLD, CORAL, "#8cc4ff", MINT)
_AXIS = 5  # columns


def paint_chart(canvas: Canvas, look: Look, box: Region, hands: Sequence[Table], rules: Rules) -> None:
    """Paint on a panel: the lines, with the hands' numbers and the seats' names under them."""
    totals = np.array([(0, 0, 0, 0), *(hand.scores for hand in hands)])
    least, most = int(totals.min()), max(int(totals.max()), rules.target)
    plot = Region(box.x + _AXIS, box.y, box.width - _AXIS, box.height - 2)
    if plot.width < 8 or plot.height < 2:
        return
    fine = 1 if look.outlined else 2  # pixels to a row: half blocks, or else the seats' initials

    def pixel(total: float) -> int:
        return round((most - total) / (most - least) * (fine * plot.height - 1))

    for total in (least, (least + rules.target) // 2, rules.target):
        y = plot.y + pixel(total) // fine
        canvas.put(box.x, y, f"{total:>{_AXIS - 1}}", look.muted)
        canvas.put(plot.x, y, "┄" * plot.width, look.faint)
    span = max(len(hands), 4)
    for number in range(0, len(hands) + 1, -(-span * (len(str(span)) + 2) // plot.width)):
        x = plot.x + round(number / span * (plot.width - 1))
        canvas.put(x - len(str(number)) + 1, plot.bottom, str(number or ""), look.muted)

    owners: dict[tuple[int, int], int] = {}
    along = np.linspace(0, len(hands), 4 * (plot.width + plot.height))
    for seat in (3, 2, 1, 0):  # the player's line lies on top
        for hand, total in zip(along, np.interp(along, range(len(totals)), totals[:, seat]), strict=True):
            owners[round(hand / span * (plot.width - 1)), pixel(total)] = seat
    for (x, y), seat in owners.items():
        glyph, ground = clipped(look.names[seat][0], 1), look.panel
        if fine == 2:
            glyph, other = "▀▄"[y % 2], owners.get((x, y ^ 1))
            ground = ground if other is None else _COLOURS[other]
        canvas.put(plot.x + x, plot.y + y // fine, glyph, Ink(_COLOURS[seat], ground))
    x = box.x + 1
    for name, colour, total in zip(look.names, _COLOURS, totals[-1], strict=True):
        entry = f"{clipped(name, max(box.width // 4 - 5, 1))} {total}"
        x = canvas.put(x, plot.bottom + 1, entry, Ink(colour, bold=True)) + (2 if box.width >= 42 else 1)
