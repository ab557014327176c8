"""The engine against OpenSpiel's Hearts, move by move, under every setting of its parameters."""

import itertools
import random

import pyspiel
import pytest

from hearts_env import Rules, Table
from rigging import rigged_start, uniform_hands

DEFAULTS = pyspiel.load_game("hearts").get_parameters()
HAND_NUMBER_OF_OFFSET = {1: 0, 3: 1, 2: 2, 0: 3}


def counterpart(
    *,
    pass_cards,
    no_pts_on_first_trick,
    can_lead_any_club,
    jd_bonus,
    avoid_all_tricks_bonus,
    qs_breaks_hearts,
    must_break_hearts,
    can_lead_hearts_instead_of_qs,
):
    return Rules(
        passing="left_right_across_hold" if pass_cards else "none",
        first_trick_points=not no_pts_on_first_trick,
        first_lead="any_club" if can_lead_any_club else "lowest_club",
        jack_of_diamonds=jd_bonus,
        no_trick_bonus=avoid_all_tricks_bonus,
        breaking=("hearts_or_queen" if qs_breaks_hearts else "hearts") if must_break_hearts else "none",
        queen_forced=not can_lead_hearts_instead_of_qs,
    )


def their_card(card):
    return 4 * (card % 13) + card // 13


def play_both(game, rules, rng, rigged):
    offset = rng.randrange(4) if rules.passing != "none" else 0
    number = HAND_NUMBER_OF_OFFSET[offset]
    deal, script = rigged_start(rng, rules, number) if rigged else (uniform_hands(rng, rules), [])
    table, state = Table(rules, 0, hand_number=number, hands=deal), game.new_initial_state()
    state.apply_action(offset)
    for dealt in range(52):
        state.apply_action_with_legality_check(their_card(deal[dealt % 4][dealt // 4]))
    while not table.hand_over:
        legal = table.legal
        assert (table.turn, sorted(map(their_card, legal))) == (state.current_player(), state.legal_actions())
        card = script.pop(0) if script else rng.choice(legal)
        table.play(card)
        state.apply_action_with_legality_check(their_card(card))
    assert state.is_terminal()
    assert [26 - points for points in table.points] == state.returns(), rules
    return table


def test_the_preset_is_its_default_game():
    assert counterpart(**DEFAULTS) == Rules.of("open_spiel")


@pytest.mark.parametrize("pass_cards", [False, True])
def test_every_setting_of_its_parameters(pass_cards):
    rng, moons = random.Random(pass_cards), 0
    names = sorted(DEFAULTS.keys() - {"pass_cards"})
    for values in itertools.product([False, True], repeat=len(names)):
        parameters = {"pass_cards": pass_cards, **dict(zip(names, values, strict=True))}
        game, rules = pyspiel.load_game("hearts", parameters), counterpart(**parameters)
        moons += sum(play_both(game, rules, rng, hand >= 4).shooter is not None for hand in range(16))
    assert moons > 50
