"""Where everything lies on the table, for a terminal of any size."""

import math
from dataclasses import dataclass

from textual.geometry import Region, Size

from hearts_game.faces.tui.drawing.bars import NARROW, key_rows
from hearts_game.faces.tui.drawing.cards import CHIP, LARGE, MEDIUM, SMALL

_LEAST_WIDTH, _LEAST_TRICK_ROWS = 36, 7
_LEAST_STEP = 3  # the columns of a covered card that show its rank and suit


@dataclass(frozen=True)
class Layout:
    hand_card: Size
    trick_card: Size
    hand: Region  # each row of cards has a row above it to rise into, and one below it for notes
    per_row: int
    message: Region
    trick: Region
    plates: tuple[Region, ...]  # by seat
    holdings: dict[int, Region]  # the opponents' cards

    @property
    def step(self) -> int:
        return min(self.hand_card.width, (self.hand.width - self.hand_card.width) // (self.per_row - 1))

    def hand_places(self, count: int) -> list[Region]:
        rows = math.ceil(count / self.per_row)
        per_row, pitch = math.ceil(count / max(rows, 1)), self.hand_card.height + 2
        places = []
        for index in range(count):
            row, column = divmod(index, per_row)
            width = (min(per_row, count - row * per_row) - 1) * self.step + self.hand_card.width
            x = self.hand.x + (self.hand.width - width) // 2 + column * self.step
            places.append(Region(x, self.hand.y + 1 + row * pitch, *self.hand_card))
        return places

    def trick_place(self, seat: int) -> Region:
        (width, height), area = self.trick_card, self.trick
        x = area.x + (area.width - width) // 2 + (0, -1, 0, 1)[seat] * (width + 1)
        spare = area.height - height
        return Region(x, area.y + (spare, spare // 2, 0, spare // 2)[seat], width, height)


def arrange(width: int, height: int, hand_size: int, *, revealed: bool = False) -> Layout | None:
    """Return None if the table cannot fit. `revealed` leaves room to show the opponents' cards."""
    compact = width < NARROW
    large = width >= 13 * LARGE.width + 1 and height >= 33
    trick_card = LARGE if large else MEDIUM
    one_row = width >= hand_size * SMALL.width
    fits_overlapped = width >= (hand_size - 1) * _LEAST_STEP + SMALL.width
    rows = 1 if one_row or (fits_overlapped and height < (44 if revealed else 38)) else 2
    per_row = math.ceil(hand_size / rows)
    hand_card = trick_card if width >= per_row * trick_card.width else SMALL

    lines = 2 if not compact else 4 if revealed else 3
    hand_rows = rows * (hand_card.height + 2)
    top = height - key_rows(width) - 1 - hand_rows - lines - 1  # the rows for the opponents and the trick
    padding = 1 if top >= 2 * trick_card.height + (14 if compact else 9) else 0
    top -= 2 * padding
    seating = _seat_in_tiers if width < 60 or (compact and top <= 2 * trick_card.height) else _seat_around
    trick, plates, holdings = seating(Region(0, 1, width, top), trick_card, hand_size if revealed else 0)
    spills = any(box.bottom > top + 1 for box in holdings.values())
    if width < _LEAST_WIDTH or trick.height < _LEAST_TRICK_ROWS or spills:
        return None
    hand = Region(0, 1 + top + padding + lines, width, hand_rows)
    message = Region(1, hand.y - lines, width - 2, lines)
    yours = Region(0, hand.bottom, width, 1)
    return Layout(hand_card, trick_card, hand, per_row, message, trick, (yours, *plates), holdings)


_Seating = tuple[Region, tuple[Region, ...], dict[int, Region]]


def _seat_around(area: Region, card: Size, revealed: int) -> _Seating:
    """Put West and East beside the trick."""
    spare, width = area.height - 2 * card.height, area.width
    full_fan = MEDIUM.height + 1 if card == LARGE else MEDIUM.height
    fan_rows = min(full_fan, max(spare - 2, 3))
    if spare >= 4 or width < NARROW:
        y = area.y + max(spare - fan_rows - 1, 0) // 2
        north_plate = Region(0, y, width, 1)
        gap = 2 if revealed and spare >= 5 else 1
        north = Region(0, y + gap, width, CHIP.height if revealed else fan_rows)
        top = north.bottom + max(area.bottom - north.bottom - 2 * card.height + 1, 0) // 2
    else:  # North's cards slide under the top bar, and its plate goes beside them
        held, hidden_rows = max(revealed * CHIP.width, 21), 0 if revealed else 1
        north = Region((width - held) // 2, area.y - hidden_rows, held, CHIP.height + hidden_rows)
        north_plate = Region(north.right, area.y + 1, min(width - north.right, 26), 1)
        top = north.bottom
    trick_width = 3 * card.width + 2
    trick = Region((width - trick_width) // 2, top, trick_width, min(area.bottom - top, 2 * card.height))
    side = min(trick.x - 1, 44)
    side_rows = _chip_rows(revealed, side) + 1 if revealed else full_fan
    y = trick.y + max(trick.height - side_rows - 1, 0) // 2
    west, east = (Region(x, y, side, 1) for x in (trick.x - side - 1, trick.right + 1))
    y += 2 if revealed else 1
    below = {seat: Region(plate.x, y, side, side_rows) for seat, plate in ((1, west), (3, east))}
    return trick, (west, north_plate, east), {2: north, **below}


def _seat_in_tiers(area: Region, card: Size, revealed: int) -> _Seating:
    """Put North on top, West and East under it, and the trick under them."""
    width, half = area.width, area.width // 2
    spare = area.height - 2 * card.height - 2
    fan_rows = min(spare // 2, card.height) if spare >= 6 else 3 if spare >= 4 else 0
    north_rows, side_rows = (fan_rows, fan_rows)
    if revealed:
        north_rows, side_rows = _chip_rows(revealed, width), _chip_rows(revealed, half)
    gap = min(max(spare - north_rows - side_rows, 0) // 3, 2)
    north = Region(0, area.y + gap + 1, width, north_rows)
    y = north.bottom + gap
    west, east = Region(0, y, half, 1), Region(width - half, y, half, 1)
    top, trick_width = y + 1 + side_rows + gap, 3 * card.width + 2
    trick = Region((width - trick_width) // 2, top, trick_width, min(area.bottom - top, 2 * card.height))
    below = {seat: Region(plate.x, y + 1, half, side_rows) for seat, plate in ((1, west), (3, east))}
    return trick, (west, Region(0, north.y - 1, width, 1), east), {2: north, **below}


def _chip_rows(count: int, width: int) -> int:
    return (CHIP.height + 1) * math.ceil(count / max(width // CHIP.width, 1)) - 1
