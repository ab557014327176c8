import numpy as np
import pytest

from hearts_agents import load
from hearts_env import Tables
from hearts_env.cards import HEARTS


def views_of_play(rules, hands, bot="hard-v1"):
    tables, player = Tables(hands, rules, seed=3), load(bot)
    while len(live := tables.unfinished()):
        views = tables.views(live)
        yield tables.points[live], views
        tables.step(player.act_batch(views), live)


def covers(view):
    """Return the cards with which the last seat takes a heart from the only seat with points."""
    trick = [play.card for play in view.trick]
    if len(trick) < 3 or not any(card // 13 == HEARTS for card in trick):
        return set()
    taker, best = max(
        (play for play in view.trick if play.card // 13 == trick[0] // 13), key=lambda p: p.card
    )
    overtakes = {card for card in view.legal if card // 13 == best // 13 and card > best}
    return overtakes if view.points[taker] and overtakes < set(view.legal) else set()


@pytest.mark.parametrize(("rules", "points"), [("standard", 15), ("small", 9)])
def test_normal_covers_an_obvious_moon(rules, points):
    chances = [
        views[index]
        for taken, views in views_of_play(rules, 3000)
        for index in np.flatnonzero((taken.max(axis=1) >= points) & ((taken > 0).sum(axis=1) == 1))
        if covers(views[index])
    ]
    new, old = load("normal"), load("normal-v1")
    assert len(chances) > 5
    assert all(new.act(view) in covers(view) for view in chances)
    assert not all(old.act(view) in covers(view) for view in chances)


def test_normal_v2_plays_as_its_network_does_where_neither_a_moon_nor_the_game_is_at_stake():
    new, old = load("normal-v2"), load("normal-v1")
    for _, views in views_of_play({"moon": "none"}, 300):
        assert np.array_equal(new.act_batch(views), old.act_batch(views))
