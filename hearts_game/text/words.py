"""The phrases about the play that the faces share."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from hearts_env import Rules, Table, View
from hearts_env.cards import Card, card_name, card_names
from hearts_env.options import MAX_GAME_HANDS
from hearts_env.position.public import Play, Position, Trick
from hearts_game.positions.hands import SEATS, game_ended, place, reaches_target
from hearts_game.positions.knowledge import point_cards, sure_taker

PASSES = ("No pass", "Pass left", "Pass across", "Pass right")
PLACE_NAMES = ("1st", "2nd", "3rd", "4th")
UNDO_WARNING = "After an undo, this game will not count in your statistics or your progress."
OTHER_OPPONENT = (
    "You can go on against another opponent, and the game will then not count in your statistics."
)


@dataclass(frozen=True)
class Names:
    """What the seats are called, for the person in seat `you`. Index it by seat."""

    clockwise: tuple[str, ...] = SEATS  # from the person's own
    you: int = 0

    def __getitem__(self, seat: int) -> str:
        return self.clockwise[(seat - self.you) % 4]

    def __iter__(self) -> Iterator[str]:
        return (self[seat] for seat in range(4))

    def subject(self, seat: int) -> str:
        """A sentence speaks to the person, whatever their name."""
        return "You" if seat == self.you else self[seat]

    def does(self, seat: int, verb: str) -> str:
        """Return "You take" or "West takes"."""
        return f"You {verb}" if seat == self.you else f"{self[seat]} {verb}s"

    def listed(self, seats: Sequence[int]) -> str:
        return joined(list(map(self.subject, seats)))


def joined(things: Sequence[str], word: str = "and") -> str:
    *first, last = things
    return f"{', '.join(first)} {word} {last}" if first else last


def sentence(text: object) -> str:
    words = str(text)
    return words[:1].upper() + words[1:].removesuffix(".") + "."


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if abs(number) == 1 else f"{number} {thing}s"


def finish_offer(view: View, names: Names) -> str:
    if (taker := sure_taker(view)) is None:
        return "No card can change the score now"
    return f"{names.does(taker, 'take')} every trick left"


def hearts_state(position: Position) -> str:
    if position.rules.breaking == "none":
        return "Hearts are free"
    return "Hearts broken" if position.hearts_broken else "Hearts unbroken"


def received(view: View, names: Names) -> str:
    return f"{names[view.seat - view.pass_offset]} passed you {card_names(view.received)}."


def card_played(seat: int, card: Card, names: Names, *, led: bool) -> str:
    return f"{names.does(seat, 'lead' if led else 'play')} {card_name(card)}."


def trick_taken(trick: Trick, rules: Rules, names: Names) -> str:
    cards = point_cards((card for _, card in trick.plays), rules)
    return f"{names.does(trick.winner, 'take')} the trick" + (
        f", with {card_names(cards)}." if cards else "."
    )


def plays(cards: Iterable[Play], names: Names) -> str:
    return ", ".join(f"{names.subject(seat)} {card_name(card)}" for seat, card in cards)


def moon(hand: Position, names: Names) -> str:
    return "" if hand.shooter is None else f"{names.subject(hand.shooter)} shot the moon!"


def outcome(hand: Position, names: Names) -> str:
    """Say who has won, or that a tie brings another hand. Empty while the game simply goes on."""
    leaders = [seat for seat in range(4) if place(hand, seat) == 1]
    if game_ended(hand):
        cut = "" if hand.game_over else f"A game stops at {MAX_GAME_HANDS:,} hands. "
        if len(leaders) > 1:
            return f"{cut}{names.listed(leaders)} share the win!"
        return f"{cut}{names.does(leaders[0], 'win')} the game!"
    if reaches_target(hand.scores, hand.rules):
        return f"{names.listed(leaders)} tie for the lead, so there is another hand."
    return ""


def final_place(hand: Position, seat: int) -> str:
    return f"You came {PLACE_NAMES[place(hand, seat) - 1]} with {counted(hand.scores[seat], 'point')}."


def fair_deals(table: Table) -> str:
    return f"The seed was {table.seed}: --seed deals the same cards, whoever plays them."


def sharing(code: str) -> str:
    return (
        f"{code}\n\nThis code carries the hand's rules, totals, deal and play. "
        "`hearts play --code CODE` deals it, and `hearts review CODE` shows how you played it."
    )


def replay_outcome(replayed: Table, original: Table, seat: int) -> str:
    if not original.hand_over:  # a deal that came without its play
        return f"You scored {counted(replayed.points[seat], 'point')}."
    return f"You scored {replayed.points[seat]} this time, and {original.points[seat]} the first time."
