"""Draws a position for a notebook. Styles are inline and colours explicit, so any theme shows it."""

from collections.abc import Iterable

from hearts_env.cards import DIAMONDS, HEARTS, RANK_NAMES, SUIT_SYMBOLS, Card, card_names
from hearts_env.position.public import Position
from hearts_env.position.render.colours import FELT, GOLD, INK, PAPER, RED
from hearts_env.position.render.text import headline, shown_trick

_BOX = f"display:inline-block;padding:12px 16px;border-radius:8px;background:{FELT};color:{PAPER}"
_GRID = "display:grid;grid-template-columns:auto auto auto;gap:6px 16px;align-items:center"
_CARD = (
    "display:inline-block;box-sizing:border-box;width:28px;height:42px;margin:1px;padding-top:4px;"
    "border-radius:4px;text-align:center;vertical-align:middle;font:bold 15px/17px sans-serif"
)
_BACK = f'<span style="{_CARD};background:#27477d;border:2px solid {PAPER}"></span>'


def draw(
    position: Position, viewer: int | None = None, notes: Iterable[tuple[str, Iterable[Card]]] = ()
) -> str:
    """Show the viewer's cards and the backs of the others', or with no viewer every hand."""
    trick = dict(shown_trick(position))
    label = "Pass" if position.passing else "Trick" if position.trick else "Last trick" if trick else ""
    cells = [f'<b style="grid-column:span 2">{headline(position)}</b>', f"<span>{label}</span>"]
    for seat, hand in enumerate(position._hands):
        to_act = seat == position.turn and not position.hand_over
        name = f'<b style="color:{GOLD}">Seat {seat} to act</b>' if to_act else f"<b>Seat {seat}</b>"
        held, laid = (
            _faces(hand, position.legal if to_act else hand),
            _faces([trick[seat]] if seat in trick else []),
        )
        if position.passing:
            laid = _faces(position._passes[seat])
        if viewer not in (None, seat):
            held = _BACK * position._hand_size(seat)
        counts = f"total {position.scores[seat]}, hand {position.points[seat]}"
        cells += [f"<span>{name}<br>{counts}</span>", f"<span>{held}</span>", f"<span>{laid}</span>"]
    footer = [f"Rules: {position.rules}", *(f"{name} {card_names(cards)}" for name, cards in notes if cards)]
    return (
        f'<div style="{_BOX};font:14px/18px sans-serif"><div style="{_GRID}">{"".join(cells)}</div>'
        f'<div style="margin-top:8px">{". ".join(footer)}.</div></div>'
    )


def _faces(cards: Iterable[Card], bright: tuple[Card, ...] | None = None) -> str:
    """Dim the cards that are not `bright`."""
    faces = []
    for card in cards:
        suit, rank = divmod(card, 13)
        style = f"{_CARD};background:{PAPER};color:{RED if suit in (DIAMONDS, HEARTS) else INK}"
        dimmed = ";opacity:.6" if bright and card not in bright else ""
        faces.append(f'<span style="{style}{dimmed}">{RANK_NAMES[rank]}<br>{SUIT_SYMBOLS[suit]}</span>')
    return "".join(faces)
