import dataclasses
import json
import random
from pathlib import Path

import numpy as np
import pytest

import hearts_env
from hearts_agents import evaluate
from hearts_env import FileError, HeartsError, Rules, Table, records
from hearts_env.records import HandRecord
from rigging import random_table

SAMPLE = Path(__file__).parents[1] / "samples" / "records-v1.jsonl"
LINES = SAMPLE.read_text().splitlines()
FIRST = json.loads(LINES[0])


def read_back(tmp_path, content):
    path = tmp_path / "hands.jsonl"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return list(records.read(path))


def test_the_sample_of_version_1_is_read_and_written_again(tmp_path):
    hands = list(records.read(SAMPLE))
    assert [hand.points for hand in hands] == [
        (0, 22, 0, 4),
        (14, 0, 5, 7),
        (3, 8, 0, -2),
        (0, 7, 0, 2),
        (1, 0, 12, -4),
    ]
    assert hands[0].players == ("heuristic", "random", "heuristic", "random")
    assert hands[-1].rules == Rules(deck="small", jack_of_diamonds=True, target=12)
    assert hands[-1].replay().game_over
    records.write(tmp_path / "again.jsonl", hands)
    assert (tmp_path / "again.jsonl").read_text().splitlines() == LINES


def test_any_finished_table_survives_the_round_trip(tmp_path):
    rng = random.Random(0)
    tables = [random_table(rng, moves=64) for _ in range(150)]
    records.write(
        tmp_path / "hands.jsonl", (HandRecord.of(table, ["Zoë", "猫", "a\nb", ""]) for table in tables)
    )
    for table, hand in zip(tables, records.read(tmp_path / "hands.jsonl"), strict=True):
        assert hand.players == ("Zoë", "猫", "a\nb", "")
        assert np.array_equal(hand.replay()._row, table._row)


def test_whatever_spelling_is_written_reads_back_equal(tmp_path):
    rng = random.Random(1)
    hands = [HandRecord.of(random_table(rng, moves=64), ["\udcff.py", "b", "c", "d"]) for _ in range(60)]
    hands.append(
        dataclasses.replace(next(records.read(SAMPLE)), scores=(-52_000,) * 4, hand_number=1_000_004)
    )

    def cards(ids):
        names = [hearts_env.card_name(card) for card in ids]
        return rng.choice([names, " ".join(names), np.array(ids, np.uint8)])

    def respelled(hand):
        return HandRecord(
            players=np.array(hand.players),
            rules=str(hand.rules) if hand.rules in hearts_env.PRESETS.values() else hand.rules.to_dict(),
            seed=np.uint64(hand.seed),
            hand_number=np.int32(hand.hand_number),
            dealer=np.uint8(hand.dealer),
            scores=np.array(hand.scores),
            hands=list(map(cards, hand.hands)),
            actions=cards(hand.actions),
            points=list(np.array(hand.points, np.int8)),
        )

    records.write(tmp_path / "hands.jsonl", map(respelled, hands))
    assert list(records.read(tmp_path / "hands.jsonl")) == hands
    assert np.array_equal(records.to_arrays(map(respelled, hands))[2], records.to_arrays(hands)[2])


@pytest.mark.parametrize("key", [field.name for field in dataclasses.fields(HandRecord)])
def test_what_would_not_be_read_is_not_written(tmp_path, key):
    hand = next(records.read(SAMPLE))
    for value in (
        None,
        -1,
        1.5,
        True,
        "?",
        (0, 1, 2, 3.5),
        ("a", "b"),
        [None] * 4,
        ["x" * 20_000] * 4,
        np.ones(4),
    ):
        with pytest.raises(HeartsError):
            records.write(tmp_path / "hands.jsonl", [dataclasses.replace(hand, **{key: value})])
    assert not list(tmp_path.iterdir())


def test_numbers_as_names_and_an_empty_file_are_not_written(tmp_path):
    hand = dataclasses.replace(next(records.read(SAMPLE)), players=(0, 1, 2, 3))
    with pytest.raises(HeartsError, match="players must be a list of four strings"):
        records.write(tmp_path / "hands.jsonl", [hand])
    with pytest.raises(HeartsError, match="no hands to write"):
        records.write(tmp_path / "hands.jsonl", [])


def test_a_games_hands_follow_each_other(tmp_path):
    evaluate("low", "random", games=4, rules="small", record=tmp_path / "games.jsonl")
    table, games = None, 0
    for hand in records.read(tmp_path / "games.jsonl"):
        if table is None or table.game_over:
            table, games = Table("small", hand.seed), games + 1
        else:
            table.next_hand()
        assert (hand.hands, hand.scores, hand.dealer) == (table.hands, table.scores, table.dealer)
        table = hand.replay()
    assert games == 4


def test_arrays_hold_exactly_what_the_bot_saw_and_chose(tmp_path):
    choices = []

    class Teacher:
        def act(self, view):
            card = view.legal[len(view.legal) // 2 - 1]  # so that passes are not in order of id
            choices.append((*(array.tobytes() for array in view.observe().values()), card))
            return card

    evaluate(Teacher, "random", games=4, rules={"target": 20}, record=tmp_path / "hands.jsonl")
    arrays = records.to_arrays(tmp_path / "hands.jsonl", player="Teacher")
    rebuilt = [(seen.tobytes(), mask.tobytes(), card) for seen, mask, card in zip(*arrays, strict=True)]
    assert sorted(rebuilt) == sorted(choices)


def test_arrays_of_every_seat_match_the_environment():
    hand = next(records.read(SAMPLE))
    observations, masks, actions = records.to_arrays([hand])
    assert (observations.dtype, masks.dtype, actions.dtype) == (np.float32, np.int8, np.int64)
    assert tuple(actions) == hand.actions
    env = hearts_env.env()
    env.reset(options={"hands": hand.hands, "hand_number": hand.hand_number, "dealer": hand.dealer})
    for observation, mask, action in zip(observations, masks, actions, strict=True):
        assert np.array_equal(env.last()[0]["observation"], observation)
        assert np.array_equal(env.last()[0]["action_mask"], mask)
        env.step(action)


def test_a_player_is_found_however_its_accents_are_stored():
    hand = dataclasses.replace(next(records.read(SAMPLE)), players=("Zo\u00eb", "Zoe\u0308 ", "Zoe", "Zoe"))
    assert len(records.to_arrays([hand], player="Zo\u00eb")[2]) == 32


def test_misuse_is_refused(tmp_path, monkeypatch):
    hand = next(records.read(SAMPLE))
    with pytest.raises(HeartsError, match="did you mean 'heuristic'"):
        records.to_arrays(SAMPLE, player="heuristics")
    with pytest.raises(HeartsError, match="expected a HandRecord"):
        records.to_arrays([FIRST])
    with pytest.raises(HeartsError, match="whose hand is over"):
        HandRecord.of(hand.replay(63), hand.players)
    with pytest.raises(HeartsError, match="from 0 to 64"):
        hand.replay(65)
    with pytest.raises(HeartsError, match="the play gives"):
        records.write(tmp_path / "hands.jsonl", [hand, dataclasses.replace(hand, points=(1, 1, 1, 1))])
    assert not list(tmp_path.iterdir())
    monkeypatch.setattr(records.arrays, "MAX_DECISIONS", 100)
    with pytest.raises(HeartsError, match="at most 100 decisions"):
        records.to_arrays(SAMPLE)


@pytest.mark.parametrize(
    "content",
    [
        "\r\n".join(LINES).encode("utf-8-sig"),
        "\r".join(LINES),
        "\r\n".join(LINES).encode("utf-16"),
        "".join(f"\ufeff{line}\n" for line in LINES),
        "".join(f"\n  {line} \n\t\n" for line in LINES),
        "\n".join(
            json.dumps({key.upper(): value for key, value in json.loads(line).items()}) for line in LINES
        ),
        "\n".join(line.lower().replace("{", '{"note":"mine",', 1) for line in LINES),
        "\n".join(json.dumps(json.loads(line, parse_int=float)) for line in LINES),
    ],
    ids=["bom-crlf", "cr", "utf-16", "joined", "blanks", "capital-keys", "small-letters-and-notes", "floats"],
)
def test_files_as_people_save_them(tmp_path, content):
    assert read_back(tmp_path, content) == list(records.read(SAMPLE))


def test_a_file_cut_anywhere_in_a_hand_is_called_truncated(tmp_path):
    for length in range(1, len(LINES[1]), 7):
        with pytest.raises(FileError, match="line 2: the file is truncated"):
            read_back(tmp_path, f"{LINES[0]}\n{LINES[1][:length]}")


ACTIONS = FIRST["actions"].split()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "records of version 1, not 2"),
        ({"version": "1"}, "a whole number without quotes"),
        ({"version": None, "dealer": None}, "lacks version, dealer"),
        ({"players": ["a", "b", "c"]}, "players must be a list of four"),
        ({"points": [0, 0, 0, 0]}, r"points is \[0, 0, 0, 0\], but the play gives"),
        ({"scores": [0, 0, 0, 10**30]}, "a score must be"),
        ({"dealer": 4}, "dealer must be"),
        ({"seed": "many"}, "seed must be"),
        ({"seed": float(FIRST["seed"])}, "seed must be"),
        ({"rules": "rules.toml"}, "rules cannot be 'rules.toml'"),
        ({"rules": {"moons": "add"}}, "did you mean 'moon'"),
        ({"rules": "small"}, "not in the small deck"),
        ({"hands": FIRST["hands"][:1] * 4}, "dealt twice"),
        ({"actions": ACTIONS[:-1]}, "not over after its 63 actions"),
        ({"actions": [*ACTIONS, "2C"]}, "action 65: .* the hand is over"),
        ({"actions": [*ACTIONS[:12], *ACTIONS[13:]]}, "action 13: seat . cannot play"),
        ({"actions": "1X"}, "'1X' is not a card"),
    ],
)
def test_a_wrong_hand_is_refused_with_its_line_and_cause(tmp_path, change, message):
    with pytest.raises(FileError, match=f"hands.jsonl, line 2: .*{message}"):
        read_back(tmp_path, f"{LINES[1]}\n{json.dumps(FIRST | change)}\n")


@pytest.mark.parametrize("key", FIRST)
def test_no_field_takes_a_value_of_the_wrong_shape(tmp_path, key):
    for value in (None, -1, 1.5, "?", [], [[]] * 4, [None] * 4, [{}] * 4, {"a": []}, float("nan")):
        with pytest.raises(FileError, match="line 1"):
            read_back(tmp_path, json.dumps(FIRST | {key: value}))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n", "holds no hands"),
        (json.dumps([FIRST]), "one JSON object a line"),
        (json.dumps(FIRST, indent=2), "one whole JSON object a line"),
        ('{"dealer": 0, "Dealer": 1}', "'dealer' is set twice"),
        ("[" * 50_000, "one whole JSON object"),
        (" " * 100_000 + LINES[0], "at most 65,536 characters"),
        (b"\x1f\x8b\x08\x00", "not UTF-8"),
    ],
    ids=["empty", "array", "indented", "twice", "deep", "long", "gzip"],
)
def test_other_files_are_refused(tmp_path, content, message):
    with pytest.raises(FileError, match=message):
        read_back(tmp_path, content)


@pytest.mark.parametrize(("name", "message"), [("absent.jsonl", "cannot read"), (".", "is not a file")])
def test_a_path_without_a_file_is_refused(tmp_path, name, message):
    with pytest.raises(FileError, match=message):
        records.to_arrays(tmp_path / name)
