"""One step of an episode: move, pay, and deal on within a game. `spec` is an `EpisodeSpec` as a tuple.

A game that hand number `last_hand` does not end is cut there, and stays at HAND_OVER.
"""

import numpy as np
from numpy.typing import NDArray

from hearts_env.engine import layout as at
from hearts_env.engine.compiler import inlined
from hearts_env.engine.layout import Ints, Row
from hearts_env.engine.play.dealing import next_hand
from hearts_env.engine.play.facts import is_over
from hearts_env.engine.play.moves import move
from hearts_env.engine.play.rewards import add_rewards


@inlined
def step(
    table: Row,
    card: int,
    spec: tuple[bool, int, bool],
    last_hand: int,
    paid: Ints,
    rewards: NDArray[np.floating],
) -> None:
    move(table, card)
    pay_and_deal(table, spec, last_hand, paid, rewards)


@inlined
def pay_and_deal(
    table: Row, spec: tuple[bool, int, bool], last_hand: int, paid: Ints, rewards: NDArray[np.floating]
) -> None:
    lone_hands, reward_kind, dense = spec
    if table[at.TRICK] == 0 if dense else is_over(table):
        add_rewards(table, reward_kind, dense, paid, rewards)
    if table[at.PHASE] == at.HAND_OVER and not lone_hands and table[at.HAND_NUMBER] < last_hand:
        next_hand(table)
