import json
import random
import re

import numpy as np
import pytest

import hearts_env
from hearts_env import PRESETS, HeartsError, Rules, Table, View
from hearts_game.positions.hands import as_dealt
from rigging import random_rules, random_table

SUITS = [range(13 * suit, 13 * suit + 13) for suit in range(4)]


def through_json(position):
    fields = position.to_dict()
    assert json.loads(json.dumps(fields)) == fields
    return fields


def any_tables(seed, count):
    rng = random.Random(seed)
    return [random_table(rng, moves=rng.choice([None, None, rng.randrange(14), 64])) for _ in range(count)]


def after(moves, rules="standard", **set_up):
    table = Table(rules, 1, **set_up)
    for _ in range(moves):
        table.play(table.legal[0])
    return table


def test_any_table_reads_back_equal():
    for table in any_tables(0, 300):
        assert np.array_equal(Table.from_dict(through_json(table))._row, table._row)


def test_any_view_reads_back_equal():
    for table in any_tables(1, 250):
        for seat in range(4):
            assert View.from_dict(through_json(table.view(seat))) == table.view(seat)


def test_any_rules_read_back_equal(tmp_path):
    rng = random.Random(2)
    for rules in [*PRESETS.values(), *(random_rules(rng) for _ in range(100))]:
        rules = Rules(**{key: np.array(value)[()] for key, value in rules.to_dict().items()})
        lines = (f"{key} = {json.dumps(value)}\n" for key, value in through_json(rules).items())
        (tmp_path / "rules.toml").write_text("".join(lines))
        assert Rules.of(rules.to_dict()) == Rules.of(tmp_path / "rules.toml") == rules


def test_a_game_that_has_run_past_the_set_up_limits_reads_back():
    table = after(64, {"ties": "play_on"}, hand_number=1_000_000, scores=[-10_000] * 4)
    table._row[hearts_env.engine.layout.TOTAL] -= 40_000
    table.next_hand()
    assert np.array_equal(Table.from_dict(table.to_dict())._row, table._row)
    assert View.from_dict(table.view().to_dict()) == table.view()


def test_the_game_can_replay_a_hand_whose_totals_have_fallen_far():
    table = Table.from_dict({"seed": 1, "scores": [-26_000, 0, 0, 0]})
    assert as_dealt(table, 1).scores == (0, 0, 0, -26_000)


def test_a_views_dict_has_each_of_its_fields():
    view = after(22).view()
    fields = view.to_dict()
    names = [name for name in dir(View) if name[0] != "_" and isinstance(getattr(View, name), property)]
    assert fields.keys() == {*names, "version", "pass_count"}
    assert fields.pop("rules") == view.rules.to_dict()
    assert fields.pop("tricks") == json.loads(json.dumps([trick._asdict() for trick in view.tricks]))
    for name in fields.keys() & names:
        assert fields[name] == json.loads(json.dumps(getattr(view, name))), name


def test_a_tables_dict_sets_up_the_environment():
    table, env = after(22), hearts_env.env()
    env.reset(seed=table.seed, options=table.to_dict())
    assert env.view(env.agent_selection) == table.view()


def test_short_dicts_with_card_names():
    table = Table.from_dict({"hands": SUITS, "hand_number": 3, "actions": "2c AD", "note": "mine"})
    assert (table.turn, table.seed) == (2, Table.from_dict({"hands": SUITS}).seed)
    short = {"seat": 2, "hand": SUITS[2], "hand_number": 3, "plays": [(0, "2C"), (1, "AD")]}
    assert View.from_dict(short | {"dealer": table.dealer}) == table.view()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "of version 1, not 2"),
        ({"hands": None, "seed": None}, "neither hands nor a seed"),
        ({"rules": "rules.toml"}, "rules cannot be 'rules.toml'"),
        ({"actions": [0, 0]}, "action 2: seat 0 cannot pass 2♣"),
    ],
)
def test_a_wrong_table_is_refused(change, message):
    with pytest.raises(HeartsError, match=message):
        Table.from_dict(Table(hands=SUITS).to_dict() | change)


def test_a_mistyped_key_is_refused():
    with pytest.raises(HeartsError, match="no key 'action'; did you mean 'actions'"):
        Table.from_dict({"seed": 1, "action": "2C"})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hand": None}, "lacks hand"),
        ({"hand": SUITS[2][1:]}, "12 cards dealt, not 13"),
        ({"hand": [0, *SUITS[2][1:]]}, "2♣ appears twice"),
        ({"plays": [0, 25]}, r"\[seat, card\] pairs"),
        ({"plays": [(0, 0), (3, 1)]}, "play 2 is by seat 3, but it is the turn of seat 1"),
        ({"plays": [(0, 1), (1, 2)]}, "no deal fits"),
        ({"plays": [(0, 0), (1, "QS")]}, "no deal fits"),
        ({"hand_number": 0}, "must have three cards each"),
        ({"legal": [26]}, r"legal is \[26\], but the rest gives"),
    ],
)
def test_a_view_that_no_table_shows_is_refused(change, message):
    with pytest.raises(HeartsError, match=message):
        View.from_dict({"seat": 2, "hand": SUITS[2], "hand_number": 3, "plays": [(0, 0), (1, 25)]} | change)


def test_a_changed_dict_is_refused_or_taken_at_its_word():
    rng = random.Random(3)
    wrong = [-1, 1.5, "?", "QS", [], [[]] * 4, [None] * 4, [[0, 0]] * 60, {"a": []}, 10**30, np.zeros((2, 2))]
    for table in any_tables(4, 40):
        for position in (table, table.view(rng.randrange(4))):
            fields = position.to_dict()
            for key in fields:
                value = rng.choice([*wrong, rng.randrange(4), rng.sample(range(52), 3)])
                try:
                    rebuilt = type(position).from_dict(fields | {key: value}).to_dict()
                except HeartsError:
                    continue
                if isinstance(value, int):
                    assert rebuilt[key] == value


def faces(position):
    return {rank + suit for rank, suit in re.findall(r">(\w+)<br>([♣♦♥♠])<", position._repr_html_())}


def test_a_notebook_shows_a_table_whole_and_a_view_without_hidden_cards():
    for table in any_tables(5, 60):
        view = table.view(1)
        trick = [card for _, card in table.trick or table.plays[-4:]]
        held = [card for cards in (*table.hands, *table.passes * table.passing) for card in cards]
        assert faces(table) == set(map(hearts_env.card_name, [*held, *trick]))
        assert faces(view) == set(
            map(hearts_env.card_name, [*view.hand, *view.passed * view.passing, *trick])
        )
        assert view._repr_html_().count('"></span>') == sum(len(table.hands[seat]) for seat in (0, 2, 3))
