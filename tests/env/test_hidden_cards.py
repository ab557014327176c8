"""Nothing that a seat is given depends on what it cannot know."""

import pickle
import random
from collections import Counter

import hearts_env
from redealing import redealt
from rigging import random_table


def as_env(table):
    env = hearts_env.env(table.rules)
    set_up = {name: getattr(table, name) for name in ("hand_number", "dealer", "scores", "actions")}
    env.reset(seed=table.seed, options={"hands": table.deal, **set_up})
    return env


def everything_given(table, seat):
    """Pickling a view shows every byte that it holds, whether or not a property does."""
    env, agent = as_env(table), f"player_{seat}"
    return pickle.dumps([env.observe(agent), env.view(agent), table.view(seat), env.infos[agent]])


def test_redealing_changes_no_observation_and_no_view():
    rng, changed = random.Random(1), Counter()
    for round_number in range(500):
        table = random_table(rng, moves=rng.randrange(14) if round_number % 2 else None)
        seat = table.turn if rng.random() < 0.5 else rng.randrange(4)
        twin = redealt(table, seat, rng, swaps=6)
        assert twin.view(seat) == table.view(seat)
        assert everything_given(twin, seat) == everything_given(table, seat)
        stage = "pass" if table.passing else "play"
        changed[stage, "hands"] += twin.hands != table.hands
        changed[stage, "passes"] += twin.passes != table.passes
    assert len(changed) == 4
    assert min(changed.values()) > 80


def test_the_state_does_show_the_hidden_cards():
    rng = random.Random(2)
    table = random_table(rng, "standard", moves=0)
    assert as_env(redealt(table, 0, rng)).state().tolist() != as_env(table).state().tolist()


def test_a_pass_arrives_only_with_the_twelfth_card():
    table = hearts_env.Table(seed=1)
    dealt = table.hands
    for _ in range(11):
        table.play(table.legal[0])
        assert [table.view(seat).received for seat in range(4)] == [()] * 4
        assert all(set(table.view(seat).hand) <= set(dealt[seat]) for seat in range(4))
    table.play(table.legal[0])
    assert [table.view(seat).received for seat in range(4)] == [dealt[seat - 1][:3] for seat in range(4)]


def test_a_view_is_a_snapshot():
    table = hearts_env.Table(seed=1)
    view = table.view()
    hand = view.hand
    table.play(hand[0])
    assert (view.hand, view.passed) == (hand, ())
    assert (table.view().hand, table.view().passed) == (hand[1:], hand[:1])
    assert table.view() != view
