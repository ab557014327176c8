import random

import numpy as np

from hearts_agents.bots.equivalent_cards import skip_equivalent_cards
from hearts_agents.search.options import run_of
from hearts_env.cards import JACK, QUEEN, from_bitboard
from hearts_env.engine import row_of
from rigging import random_table


def touch(view, low, high):
    scoring = {QUEEN, JACK} if view.rules.jack_of_diamonds else {QUEEN}
    harmless = {*view.hand, *(card for cards in view.taken for card in cards)}
    joined = low // 13 == high // 13 and harmless.issuperset(range(low, high))
    return low == high or (joined and not {low, high} & scoring)


def test_a_run_is_the_cards_that_touch():
    rng = random.Random(1)
    for view in (random_table(rng).view() for _ in range(400)):
        for card in () if view.passing else view.legal:
            touching = tuple(other for other in view.legal if touch(view, *sorted((card, other))))
            assert from_bitboard(run_of(view, card)) == touching


def has_no_choice(view):
    return view.settled or (not view.passing and len({run_of(view, card) for card in view.legal}) == 1)


def test_rollouts_skip_exactly_the_choices_that_change_nothing():
    rng, runs_skipped = random.Random(0), 0
    for table in (random_table(rng) for _ in range(400)):
        rows = row_of(table)[None].copy()
        waiting = skip_equivalent_cards(rows, np.arange(1))
        while not table.hand_over and has_no_choice(view := table.view()):
            runs_skipped += len(view.legal) > 1 and not view.settled
            table.play(min(view.legal))
        assert rows[0].tolist() == row_of(table).tolist()
        assert waiting == (not table.hand_over)
    assert runs_skipped > 30
