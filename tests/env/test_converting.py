"""Other people's formats: OpenSpiel's trajectories, PBN deals and lines of positions."""

import itertools
import json
import random
from pathlib import Path

import numpy as np
import pyspiel
import pytest
from typer.testing import CliRunner

from hearts_cli.main import app
from hearts_env import FileError, HeartsError, Rules, Table, View, records
from hearts_env.cards import card_names
from hearts_env.records import HandRecord, open_spiel
from rigging import random_rules, random_table

SAMPLES = Path(__file__).parents[1] / "samples"
TRAJECTORIES = (SAMPLES / "trajectories.txt").read_text().splitlines()
DEAL = "N:AKQ.JT9.876.5432 JT9.876.5432.AKQ 876.5432.AKQ.JT9 5432.AKQ.JT9.876"
NORTH = "2♣ 3♣ 4♣ 5♣ 6♦ 7♦ 8♦ 9♥ 10♥ J♥ Q♠ K♠ A♠"


def convert(source, out, *options):
    return CliRunner().invoke(
        app, ["convert", str(source), "--out", str(out), *options], catch_exceptions=False
    )


def saved(tmp_path, content):
    path = tmp_path / "hands"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def positions(path, rules=None):
    return [table.to_dict() for table in records.read_positions(path, rules)]


def played_by_open_spiel(count, **parameters):
    game, rng = pyspiel.load_game("hearts", parameters), random.Random(count)
    states = [game.new_initial_state() for _ in range(count)]
    for state in states:
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
    return "".join(" ".join(map(str, state.history())) + "\n" for state in states), states


def test_a_thousand_of_open_spiels_hands_convert_score_alike_and_convert_back(tmp_path):
    text, states = played_by_open_spiel(1000)
    assert "Wrote 1,000 hands" in convert(saved(tmp_path, text), tmp_path / "ours.jsonl").output
    hands = list(records.read(tmp_path / "ours.jsonl"))
    assert [[26 - points for points in hand.points] for hand in hands] == [one.returns() for one in states]
    assert any(sum(hand.points) == 78 for hand in hands)
    convert(tmp_path / "ours.jsonl", tmp_path / "back", "--to", "open_spiel")
    assert (tmp_path / "back").read_text() == text


def test_trajectories_of_another_game_are_read_with_its_rules(tmp_path):
    parameters = {"jd_bonus": True, "pass_cards": False, "can_lead_any_club": True}
    text, states = played_by_open_spiel(20, **parameters)
    hands = list(records.read(saved(tmp_path, text), open_spiel.game_rules(parameters)))
    assert [[26 - points for points in hand.points] for hand in hands] == [one.returns() for one in states]
    with pytest.raises(
        FileError, match=r"line \d+: action 54: .* must lead 2♣ \(a trajectory names no rules"
    ):
        list(records.read(tmp_path / "hands"))


def test_parameters_and_rules_correspond():
    defaults = pyspiel.load_game("hearts").get_parameters()
    assert open_spiel.game_parameters(Rules.of("open_spiel")) == defaults
    for values in itertools.product([False, True], repeat=len(defaults)):
        rules = open_spiel.game_rules(dict(zip(defaults, values, strict=True)))
        assert open_spiel.game_rules(open_spiel.game_parameters(rules)) == rules


def test_any_hand_is_refused_or_becomes_a_trajectory_that_scores_the_same(tmp_path):
    rng, refusals = random.Random(0), set()
    for _ in range(200):
        hand = HandRecord.of(random_table(rng, moves=64), list("abcd"))
        records.write(tmp_path / "one.jsonl", [hand])
        try:
            convert(tmp_path / "one.jsonl", tmp_path / "one.txt")
        except HeartsError as error:
            refusals.add(str(error).split("=")[0].split()[-1])
            continue
        (again,) = records.read(tmp_path / "one.txt")
        assert again.rules == hand.rules
        assert (again.hands, again.actions, again.points) == (hand.hands, hand.actions, hand.points)
        state = pyspiel.load_game("hearts", open_spiel.game_parameters(hand.rules)).new_initial_state()
        for action in (tmp_path / "one.txt").read_text().partition("#")[0].split():
            state.apply_action_with_legality_check(int(action))
        assert [26 - points for points in hand.points] == state.returns()
    assert refusals == {"deck", "first_lead", "moon"}


@pytest.mark.parametrize("deck", ["classic", "small"])
def test_any_position_reads_back_from_json_lines_and_from_pbn(tmp_path, deck):
    rng = random.Random(1)
    rules = random_rules(rng, deck=deck)
    tables = [random_table(rng, rules).to_dict() for _ in range(60)]
    source = saved(tmp_path, "\n".join(map(json.dumps, tables)))
    convert(source, tmp_path / "again.jsonl")
    assert positions(source) == positions(tmp_path / "again.jsonl") == tables
    assert "Wrote 59 positions and 1 deal" in convert(source, tmp_path / "deals.pbn").output
    assert positions(tmp_path / "deals.pbn") == tables


def test_any_hand_comes_back_whole_from_pbn(tmp_path):
    rng, names = random.Random(2), ['Zoë "Z", {x', "猫\\", "a\nb\udcff", ""]
    hands = [HandRecord.of(random_table(rng, moves=64), names) for _ in range(60)]
    hands += records.read(SAMPLES / "records-v1.jsonl")
    records.write(tmp_path / "hands.jsonl", hands)
    convert(tmp_path / "hands.jsonl", tmp_path / "hands.pbn")
    assert list(records.read(tmp_path / "hands.pbn")) == hands
    lines = (tmp_path / "hands.pbn").read_text(encoding="ascii").splitlines()
    assert max(map(len, lines)) <= 255  # the standard's limit


def test_a_trajectory_names_its_rules_unless_open_spiels_default_game_replays_it(tmp_path):
    rng = random.Random(3)
    presets = ["standard", "omnibus", "open_spiel"]
    hands = [HandRecord.of(random_table(rng, Rules.of(name), moves=64), list("abcd")) for name in presets]
    records.write(tmp_path / "hands.jsonl", hands)
    summary = convert(tmp_path / "hands.jsonl", tmp_path / "hands.txt").output
    assert (
        "The rules are omnibus. In OpenSpiel that is hearts(jd_bonus=true,qs_breaks_hearts=false)" in summary
    )
    lines = (tmp_path / "hands.txt").read_text().splitlines()
    assert [line.partition("#")[2] for line in lines] == ["", " hearts-env rules: omnibus", ""]
    assert [hand.points for hand in records.read(tmp_path / "hands.txt")] == [hand.points for hand in hands]


def test_deals_become_the_start_of_open_spiels_trajectories(tmp_path):
    convert(saved(tmp_path, f"{DEAL}\n{DEAL}"), tmp_path / "deals.txt")
    state = pyspiel.load_game("hearts").new_initial_state()
    for action in (tmp_path / "deals.txt").read_text().splitlines()[1].split():
        state.apply_action_with_legality_check(int(action))
    assert card_names(sorted(map(open_spiel.to_card, state.legal_actions()))) == NORTH
    assert "Pass Direction: Right" in str(state)
    assert [table.pass_offset for table in records.read_positions(tmp_path / "deals.txt")] == [1, 3]
    with pytest.raises(FileError, match="holds only deals or positions"):
        list(records.read(tmp_path / "deals.txt"))


def test_the_samples_keep_their_meaning():
    first, second = records.read_positions(SAMPLES / "deals-v1.pbn")
    assert (card_names(first.hands[0]), first.dealer, first.pass_offset) == (NORTH, 0, 1)
    assert (card_names(second.hands[1]), second.hand_number, second.scores) == (NORTH, 7, (3, -5, 20, 60))
    stored = json.loads((SAMPLES / "dicts-v1.json").read_text())
    assert Table.from_dict(stored["table"]).view().to_dict() == stored["view"]
    assert Table.from_dict(stored["table"]).view() == View.from_dict(stored["view"])


@pytest.mark.parametrize("name", ["records-v1.jsonl", "trajectories.txt"])
def test_finished_hands_give_their_starts_under_any_rules(name):
    hands = list(records.read(SAMPLES / name))
    assert positions(SAMPLES / name) == [hand.replay(0).to_dict() for hand in hands]
    rules = Rules(passing="none", first_lead="left_of_dealer")
    table = next(records.read_positions(SAMPLES / name, rules))
    assert (table.rules, table.hands, table.actions) == (rules, hands[0].replay(0).hands, ())


@pytest.mark.parametrize(
    "content",
    [
        "\r\n".join(TRAJECTORIES).encode("utf-8-sig"),
        "\r".join(TRAJECTORIES).encode("utf-16"),
        "# from xinxin\n" + "".join(f"\n  {line} \t\n" for line in TRAJECTORIES),
        "\n".join(str(list(map(int, line.split()))) for line in TRAJECTORIES),
        "\n".join(line.replace(" ", ";") + ";;" for line in TRAJECTORIES),
    ],
    ids=["bom-crlf", "utf-16", "blanks", "printed-lists", "spreadsheet"],
)
def test_trajectories_as_people_save_them(tmp_path, content):
    assert list(records.read(saved(tmp_path, content))) == list(records.read(SAMPLES / "trajectories.txt"))


@pytest.mark.parametrize(
    "content",
    [
        DEAL.lower(),
        f'[Deal "{DEAL}"]'.encode("utf-16"),
        f'% PBN 2.1\r\n[Event "Été; {{"]\r\n[Board "1"]\r\n[Deal "{DEAL}"]'.encode("latin-1"),
        f'{{ an old deal:\n\n[Deal "N:"]\n}} [deal  " {DEAL.replace("T", "10")} " ] ; [Deal "?"]\n',
        f'Club night\n[Board "A"][Dealer "north"][Deal "{DEAL}"]\n[Play "E"]\nSJ S8 S2 SQ',
        '[Deal "W:5432.AKQ.JT9.876 AKQ.JT9.876.5432 - 876.5432.AKQ.JT9"]',
        f'[Event "a header"]\n\n[Board "1"]\n\n[Dealer "?"]\n\n[Deal "{DEAL}"]\n\n',
    ],
    ids=["bare", "utf-16", "latin-1", "comments", "sections", "from-west", "double-spaced"],
)
def test_pbn_as_people_save_it(tmp_path, content):
    assert positions(saved(tmp_path, content)) == positions(SAMPLES / "deals-v1.pbn")[:1]


def test_boards_set_the_pass_and_may_inherit_a_deal(tmp_path):
    text = f'[Board "3"]\n[Deal "{DEAL}"]\n[Board "4"]\n[Dealer "E"]\n[Deal "#"]\n'
    tables = list(records.read_positions(saved(tmp_path, text)))
    assert [(table.pass_offset, table.dealer, card_names(table.hands[0])) for table in tables] == [
        (2, 2, NORTH),
        (0, 1, NORTH),
    ]


WORDS = TRAJECTORIES[0].split()


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        (TRAJECTORIES[0], " ".join(WORDS[:-1]), "truncated: it has 116 actions, not 117"),
        (TRAJECTORIES[0], " ".join(WORDS[:20]), "truncated: it deals 19 cards"),
        (TRAJECTORIES[0], " ".join([*WORDS, "0"]), "too long"),
        (TRAJECTORIES[0], " ".join(["4", *WORDS[1:]]), "pass offset, 0 to 3, not 4"),
        (TRAJECTORIES[0], " ".join([*WORDS[:-1], "52"]), "'52' is not one of OpenSpiel's actions"),
        (TRAJECTORIES[0], " ".join([*WORDS[:-1], WORDS[-2]]), "action 117: .* already been played"),
        (TRAJECTORIES[0], " ".join([*WORDS[:2], *WORDS[1:-1]]), "dealt twice"),
        (DEAL, DEAL[:-1], "the hand of W has 12 cards, not 13"),
        (DEAL, DEAL[2:], "a deal starts with N:"),
        (DEAL, DEAL[:-17], "needs four hands, and this gives 3"),
        (DEAL, DEAL.replace("AKQ.JT9.876.", "AKX.JT9.876."), "'X' in .* is not a rank"),
        (DEAL, DEAL.replace("AKQ.JT9.876.", "AKJ.JT9.876."), "J♠ is dealt twice"),
        (DEAL, f'[Deal "{DEAL}', "a tag reads"),
        (DEAL, f'[Dealer "X"][Deal "{DEAL}"]', "Dealer must be N, E, S or W"),
        (DEAL, '[Board "2"]', "this board has no Deal tag"),
        (DEAL, f'[HeartsRules "rules.toml"][Deal "{DEAL}"]', "rules cannot be 'rules.toml'"),
        (DEAL, f'[HeartsActions "2D"][Deal "{DEAL}"]', "action 1: seat 0 cannot pass 2♦"),
        (TRAJECTORIES[0], TRAJECTORIES[0] + " # hearts-env rules: moons=add", "did you mean 'moon'"),
        (DEAL, "{ a note\n\n" + DEAL, "never closed"),
        ('{"seed": 1}', '{"seed": 1, "score": [0, 0, 0, 0]}', "did you mean 'scores'"),
        ('{"seed": 1}', '{"dealer": 1}', "neither hands nor a seed"),
    ],
    ids=lambda text: text[:12],
)
def test_a_fault_names_its_line_and_nothing_is_written(tmp_path, first, second, message):
    with pytest.raises(FileError, match=f"hands, line 2: .*{message}"):
        convert(saved(tmp_path, f"{first}\n{second}\n"), tmp_path / "out.pbn")
    assert [path.name for path in tmp_path.iterdir()] == ["hands"]


def test_misuse_is_refused(tmp_path):
    records.write(tmp_path / "ours.jsonl", records.read(SAMPLES / "records-v1.jsonl"))
    (rules := tmp_path / "rules.txt").write_text("target = 50")
    for arguments, message in [
        ((tmp_path / "ours.jsonl", tmp_path / "out.txt"), "hand 3 of .*: OpenSpiel's hearts has no"),
        ((saved(tmp_path, '{"seed": 1, "hand_number": 3, "actions": "2C"}'), rules), "stops in the middle"),
        ((SAMPLES / "deals-v1.pbn", rules, "--rules", str(rules)), "would replace the input"),
        ((tmp_path / "ours.jsonl", tmp_path / "ours.jsonl"), "would replace the input"),
        ((tmp_path / "ours.jsonl", tmp_path / "out.csv"), "add --to"),
        ((tmp_path / "ours.jsonl", tmp_path / "out", "--to", "openspiel"), "did you mean 'open_spiel'"),
        ((tmp_path / "ours.jsonl", tmp_path / "out.txt", "--rules", "omnibus"), "names its own rules"),
        ((tmp_path / "absent", tmp_path / "out.txt"), "cannot read .*absent"),
    ]:
        with pytest.raises(HeartsError, match=message):
            convert(*arguments)
    with pytest.raises(FileError, match="PBN deals, which have no play"):
        records.to_arrays(SAMPLES / "deals-v1.pbn")


def test_arrays_come_straight_from_trajectories():
    _, masks, actions = records.to_arrays(SAMPLES / "trajectories.txt", player="player_0")
    assert list(map(open_spiel.to_action, actions[:3])) == list(map(int, WORDS[53:56]))
    assert masks[np.arange(len(actions)), actions].all()
