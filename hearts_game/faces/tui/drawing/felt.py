"""Paints the table, for play and for review."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len, set_cell_size
from textual.geometry import Offset, Region

from hearts_env import Table
from hearts_env.cards import Card, card_name
from hearts_env.position.public import Play, Position, Trick
from hearts_game.faces.loop import YOU
from hearts_game.faces.tui.drawing import cards
from hearts_game.faces.tui.drawing.bars import NARROW, paint_button
from hearts_game.faces.tui.drawing.canvas import Canvas, Ink, clipped, wrapped
from hearts_game.faces.tui.drawing.cards import CHIP, Frame
from hearts_game.faces.tui.drawing.layout import Layout
from hearts_game.faces.tui.drawing.look import ACCENT, BAD, GOOD, STRONG, TEXT, Look
from hearts_game.positions.hands import PASS_SIZE
from hearts_game.storage.bot_names import PERSON
from hearts_game.storage.settings import in_suit_order
from hearts_game.storage.verdicts import Cost
from hearts_game.text import words
from hearts_game.text.titles import bot_title

_ARROWS = ("", " ←", " ↑", " →")
_TOWARDS = (Offset(0, 4), Offset(-12, 0), Offset(0, -4), Offset(12, 0))  # from the trick to each seat


@dataclass
class HandCard:
    card: Card
    frame: Frame = Frame.PLAIN
    raised: bool = False
    dimmed: bool = False
    note: tuple[str, Ink] | None = None


@dataclass(frozen=True)
class ShownTrick:
    plays: Sequence[Play]
    winner: int | None = None
    arriving: float = 0.0  # how far the last card still is from its place, from 1 down to 0
    leaving: float = 0.0  # how far the cards have gone towards the winner


class Felt:
    def __init__(self, canvas: Canvas, look: Look, layout: Layout) -> None:
        self.canvas, self.look, self.layout = canvas, look, layout

    def status(self, position: Position, plays: Sequence[Play], title: str, aside: tuple[str, Ink]) -> None:
        """Paint the top bar: the pass, the card led and whether hearts are broken."""
        canvas, look = self.canvas, self.look
        roomy, hearts = canvas.width >= NARROW, words.hearts_state(position)
        facts = [
            (words.PASSES[position.pass_offset] + (_ARROWS[position.pass_offset] if roomy else ""), TEXT),
            (f"Led {card_name(plays[0].card)}", STRONG) if plays else ("No lead", look.muted),
            (
                hearts if canvas.width >= 48 else "♥ " + hearts.split()[-1],
                BAD if position.hearts_broken else TEXT,
            ),
        ]
        canvas.fill(Region(0, 0, canvas.width, 1), look.bar)
        x = 1
        for index, (text, ink) in enumerate([(title, ACCENT), *facts] if roomy else facts):
            if index:
                x = canvas.put(x, 0, " │ " if canvas.width >= 40 else "  ", look.faint)
            x = canvas.put(x, 0, text, ink)
        text, ink = aside
        if x + len(text) + 2 < canvas.width:
            canvas.put(canvas.width - len(text) - 1, 0, text, ink)
        elif ink is BAD:  # a warning must show at any width
            canvas.put(0, self.layout.plates[YOU].y, text, ink)

    def plates(
        self, position: Position, players: Sequence[str], turn: int | None, *, hand_scores: bool
    ) -> None:
        for seat, room in enumerate(self.layout.plates):
            points = position.points[seat]
            total = position.scores[seat] - (points if position.hand_over else 0)
            points_ink = BAD if points > 0 else GOOD if points else self.look.muted
            parts = [
                (" ● ", ACCENT) if seat == turn else (" ○ ", self.look.faint),
                (clipped(self.look.names[seat], max(room.width - 13, 5)), ACCENT if seat == turn else STRONG),
                (f"  {total}", STRONG),
                (f" {points:+} " if hand_scores else " ", points_ink),
            ]
            free = min(room.width - sum(cell_len(text) for text, _ in parts) - 1, 18)
            if players[seat] != PERSON and free >= min(len(bot_title(players[seat])), 6):
                parts.insert(2, (" " + clipped(bot_title(players[seat]), free), self.look.muted))
            width = sum(cell_len(text) for text, _ in parts)
            x = room.x + (room.width - width) // 2
            self.canvas.fill(Region(x, room.y, width, 1), self.look.panel)
            for text, ink in parts:
                x = self.canvas.put(x, room.y, text, ink)

    def backs(self, counts: Sequence[int]) -> None:
        for seat, box in self.layout.holdings.items():
            if box.height:
                cards.paint_backs(self.canvas, self.look, box, counts[seat], self.layout.trick_card.width)

    def revealed(self, table: Table, marked: Sequence[Card]) -> None:
        for seat, box in self.layout.holdings.items():
            held = in_suit_order(table.hands[seat], self.look.suit_order)
            rows = -(-len(held) // (box.width // CHIP.width)) or 1
            width = -(-len(held) // rows) * CHIP.width
            centred = Region(box.x + (box.width - width + 1) // 2, box.y, width, box.height)
            cards.paint_chips(self.canvas, self.look, centred, held, marked)

    def trick(self, trick: ShownTrick) -> None:
        for seat in range(4):
            cards.paint_slot(self.canvas, self.look, self.layout.trick_place(seat))
        for play in sorted(trick.plays, key=lambda play: play.seat == trick.winner):
            place = self.layout.trick_place(play.seat)
            if trick.winner is not None and trick.leaving:
                goal = self.layout.trick_place(trick.winner).offset + _TOWARDS[trick.winner]
                place = place.at_offset(place.offset.blend(goal, trick.leaving))
            elif play == trick.plays[-1]:
                place = place.translate(_TOWARDS[play.seat] * trick.arriving)
            frame = Frame.SELECTED if play.seat == trick.winner else Frame.PLAIN
            cards.paint_face(self.canvas, self.look, place, play.card, frame)

    def pass_tray(self, position: Position, chosen: Sequence[Card], *, button: bool) -> None:
        """Paint the cards picked for the pass in the middle of the table."""
        area, size = self.layout.trick, self.layout.trick_card
        top = area.y + (area.height - size.height - 1) // 2
        for index in range(PASS_SIZE):
            place = Region(area.x + index * (size.width + 1), top, *size)
            if index < len(chosen):
                cards.paint_face(self.canvas, self.look, place, chosen[index])
                self.canvas.spot(place, f"pick({chosen[index]})")
            else:
                cards.paint_slot(self.canvas, self.look, place)
        label = words.PASSES[position.pass_offset] + _ARROWS[position.pass_offset]
        below = Region(
            area.x + (area.width - 17) // 2, top + size.height + (1 if area.height > 8 else 0), 17, 1
        )
        if button:
            paint_button(self.canvas, self.look, below, label, "pass", lit=len(chosen) == PASS_SIZE)
        else:
            self.canvas.centre(below, label, self.look.muted)

    def last_trick(self, trick: Trick) -> None:
        """Keep the last trick in a corner, where there is room for it."""
        if self.layout.trick_card == cards.LARGE:
            box = Region(self.canvas.width - 15, 3, 4 * CHIP.width, CHIP.height)
            self.canvas.put(box.x, box.y - 1, "Last trick", self.look.muted)
            taker = [card for seat, card in trick.plays if seat == trick.winner]
            cards.paint_chips(self.canvas, self.look, box, [card for _, card in trick.plays], taker)
            initials = "".join(f"{set_cell_size(self.look.names[seat][0], 3)}" for seat, _ in trick.plays)
            self.canvas.put(box.x, box.bottom, initials, self.look.muted)
            self.canvas.spot(box, "last_trick")

    @property
    def corner(self) -> Region:
        """The felt left free at the top left, beside North and above West."""
        large, width = self.layout.trick_card == cards.LARGE, self.canvas.width
        rows = self.layout.plates[1].y - (3 if large else 1) if width >= NARROW else 0
        margin, north = (2, 21) if large else (1, 13)
        return Region(margin, margin, min(width // 2 - north, 36), min(rows, 7))

    def aside(self, heading: str, text: str) -> None:
        """Write in the corner, with a heading if there is room for one."""
        box = self.corner
        lines = [(line, self.look.muted) for line in wrapped(text, box.width)]
        if len(lines) < box.height:
            lines.insert(0, (heading, TEXT))
        for row, (line, ink) in enumerate(lines[: box.height]):
            cut = row == box.height - 1 < len(lines) - 1
            self.canvas.put(box.x, box.y + row, clipped(f"{line}…" if cut else line, box.width), ink)

    def ranking(self, heading: str, rows: Sequence[tuple[str, str, Ink]]) -> None:
        """List a few things in the corner, each with a figure."""
        box = self.corner
        lines = ([(heading, "Cost", TEXT), *rows] if box.height > 3 else rows)[: box.height]
        for y, (name, figure, ink) in enumerate(lines, box.y):
            self.canvas.put(box.x, y, f"{name:12}{figure:>6}", ink)
        self.canvas.spot(Region(box.x, box.y, 18, len(lines)), "options")

    def message(self, text: str, ink: Ink = TEXT) -> None:
        area = self.layout.message
        spare = max(area.height - len(wrapped(text, area.width)), 0)
        self.canvas.paragraph(area.shrink((min(spare, 1), 0, 0, 0)), text, ink._replace(bold=ink is BAD))

    def hand(self, held: Sequence[HandCard], cursor: Card | None = None) -> None:
        step, size = self.layout.step, self.layout.hand_card
        for item, home in zip(held, self.layout.hand_places(len(held)), strict=True):
            place = home.translate((0, -1)) if item.raised else home
            overlapped = step < size.width - 1
            cards.paint_face(
                self.canvas,
                self.look,
                place,
                item.card,
                item.frame,
                dimmed=item.dimmed,
                overlapped=overlapped,
            )
            self.canvas.spot(place.union(home), f"pick({item.card})")
            under = Region(home.x, home.bottom, step if overlapped else size.width, 1)
            if item.note:
                text, ink = item.note
                text = text if len(text) <= under.width else text.partition(".")[0].replace("pick", "★")
                self.canvas.centre(under, text, self.look.lit if item.card == cursor else ink)
            elif item.card == cursor:
                self.canvas.centre(under, "▲" * (2 - under.width % 2), ACCENT)

    def annotate(self, held: Sequence[HandCard], costs: Sequence[Cost], best: Sequence[Card]) -> None:
        """Note under each card what it is expected to cost. Differences within the noise are muted."""
        by_card = {card: (loss, clear) for card, loss, clear in costs}
        for item in held:
            if item.card in best:
                item.note = ("pick", GOOD)
                item.frame = item.frame if item.frame is Frame.SELECTED else Frame.ADVISED
            elif item.card in by_card:
                loss, clear = by_card[item.card]
                item.note = (f"{loss:+z.{1 if abs(loss) < 9.95 else 0}f}", BAD if clear else self.look.muted)
