"""Counts which of the belief network's odds weigh a deal."""

from hearts_agents.search.dealing import key_card
from hearts_env.engine import count, lowest, suit_cards
from hearts_env.engine import layout as at
from hearts_training.compiler import kernel


@kernel
def tally_deals(rows: at.Rows, hands: at.Rows, amount: float, cards: at.Floats, lengths: at.Floats) -> None:
    """Add `amount` at each of the odds that weigh each deal in `hands`, as the seat to act sees it."""
    for index in range(len(rows)):
        me = rows[index, at.TURN]
        for deal in hands[index]:
            hidden = (deal[0] | deal[1] | deal[2] | deal[3]) ^ deal[me]
            for other in range(3):
                held = deal[me + 1 + other & 3]
                for suit in range(4):
                    in_suit = hidden & suit_cards(suit)
                    if in_suit:
                        length = lengths[index, suit, count(held & in_suit)]
                        length[other] += amount
                        length[3 + other] += amount * (held >> key_card(in_suit) & 1)
                while held:
                    cards[index, other, lowest(held)] += amount
                    held &= held - 1
