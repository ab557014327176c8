"""Entry points for one table."""

from hearts_env.engine import hiding, observing
from hearts_env.engine import layout as at
from hearts_env.engine.compiler import kernel
from hearts_env.engine.layout import Bytes, Floats, Row
from hearts_env.engine.play import dealing, facts, moves, stepping
from hearts_env.engine.primitives.bits import holds

REFUSED = -1

reopen = kernel(dealing.open_hand)
next_hand = kernel(dealing.next_hand)
pay_and_deal = kernel(stepping.pay_and_deal)  # ends the step that `try_move` began, if that ended a trick
view = kernel(hiding.write_view)
state = kernel(observing.write_state)
hearts_broken = kernel(facts.hearts_broken)
is_settled = kernel(facts.is_settled)


@kernel
def start(table: Row, seed: int, hand_number: int) -> None:
    """Start a game; a negative `hand_number` is drawn from the seed."""
    dealing.start_game(table, seed, hand_number if hand_number >= 0 else dealing.lone_hand_number(seed))


@kernel
def next_seed(table: Row) -> int:
    return dealing.next_seed(table[at.SEED])


@kernel
def try_move(table: Row, card: int) -> int:
    """Return the next seat to act, plus 4 if the card ended a trick; or REFUSED, with nothing changed."""
    if not holds(table[at.LEGAL], card):
        return REFUSED
    ends_trick = table[at.PLAY_COUNT] & 3 == 3
    moves.move(table, card)
    return int(table[at.TURN] + 4 * ends_trick)


@kernel
def observe(table: Row, seat: int, observation: Floats, mask: Bytes) -> None:
    observing.write_observation(table, seat, observation)
    observing.write_mask(table, seat, mask)
