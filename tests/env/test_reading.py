"""Every command takes the same files, through one reader."""

import json
import shutil
from pathlib import Path

import pytest

from hearts_env import FileError, Rules, records
from hearts_env.cards import card_names
from hearts_env.records import saves
from hearts_game.storage.saves import Save
from hearts_game.table.history import read_game, read_history

SAMPLES = Path(__file__).parents[1] / "samples"
AWKWARD = SAMPLES / "awkward"
FIRST = "N:AKQ.JT9.876.5432 JT9.876.5432.AKQ 876.5432.AKQ.JT9 5432.AKQ.JT9.876"
SECOND = "N:5432.AKQ.JT9.876 AKQ.JT9.876.5432 JT9.876.5432.AKQ 876.5432.AKQ.JT9"
DEALS = {"Q♠ K♠ A♠": FIRST, "3♠ 4♠ 5♠": SECOND}  # by North's highest cards


def boards(path):
    tables = records.read_positions(path)
    return [(DEALS[card_names(one.hands[0][-3:])], one.hand_number, "NESW"[one.dealer]) for one in tables]


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("awkward/latin-1.pbn", 1),
        ("awkward/title-board.pbn", 1),
        ("awkward/repeated-tag.pbn", 2),
        ("awkward/tag-on-two-lines.pbn", 1),
        ("awkward/comment-first.pbn", 1),
        ("awkward/brace-in-a-string.pbn", 2),
        ("awkward/deal-before-play.txt", 3),
        ("game-save-v1.json", 1),
        ("game-save-v2.json", 1),
        ("records-v1.jsonl", 5),
    ],
)
def test_convert_review_and_deal_files_see_the_same_deals(hearts, tmp_path, name, count):
    source = shutil.copyfile(SAMPLES / name, tmp_path / "no-ending")
    deals = [table.deal for table in records.read_positions(source)]
    assert len(deals) == count
    assert [table.deal for table in read_history(source).tables] == deals
    for out in ("out.jsonl", "out.pbn"):
        assert hearts("convert", source, "--out", out)[0] == 0
        assert [table.deal for table in records.read_positions(out)] == deals


def test_a_repeated_tag_is_ignored_and_does_not_pass_to_the_next_board():
    assert boards(AWKWARD / "repeated-tag.pbn") == [(FIRST, 0, "N"), (SECOND, 1, "E")]


def test_an_empty_board_is_counted_in_the_message(hearts):
    _, out, _ = hearts("convert", AWKWARD / "title-board.pbn", "--out", "out.jsonl")
    assert out == "Wrote 1 deal to out.jsonl, as JSON Lines.\nPassed over 1 empty board.\n"


@pytest.mark.parametrize(
    "text",
    [
        '[Dealer "W"]\n[Deal "?"]\n\n[Deal "N:... ... ... ..."]\n\n[Deal "A"]\n\n[Deal "B"]',
        '[Event "Title"]\n[Dealer "W"]\n\n[Deal "A"]\n\n[Deal "B"]',
        '[Dealer "N"]\n[Dealer "W"]\n[Deal "A"]\n[Deal "A"]\n[Board "1"]\n\n[Deal "B"]',
        '[Board "1"]\n[Deal "A"]\n[Board "2"]\n[Deal "B"]\n[Board "7"]',
        '[ { a note\n\n} Deal ; another\n"A"\n]\n\n[Deal\n"B"]',
        '[Event "The "Big" one"]\n[Site "C:\\"]\n[Deal "A"]\n\n[Note "a \\" {"]\n[Deal "B"]\n{}',
        '{"Hearts" night\n[Deal "B"] }\n% { an escape\n[Deal "A"]\n1 "; {"\n\n[Deal "B"] ; {',
        '[Deal "A"]\n[Deal "B"]',
    ],
    ids=["empty", "no deal", "repeats", "run together", "split", "quotes", "comments", "deals alone"],
)
def test_pbn_is_read_by_its_grammar(tmp_path, text):
    (tmp_path / "deals").write_text(text.replace('"A"', f'"{FIRST}"').replace('"B"', f'"{SECOND}"'))
    assert boards(tmp_path / "deals") == [(FIRST, 0, "N"), (SECOND, 1, "E")]


def test_a_file_of_empty_boards_says_so(tmp_path):
    (tmp_path / "deals").write_text('[Deal ""]\n\n[Deal "?"]')
    with pytest.raises(FileError, match="holds no hands, only 2 empty boards"):
        boards(tmp_path / "deals")


@pytest.mark.parametrize("out", ["out.jsonl", "out.pbn", "out.txt"])
def test_hands_after_a_bare_deal_keep_their_play(hearts, out):
    source = AWKWARD / "deal-before-play.txt"
    assert "Wrote 1 deal and 2 hands" in hearts("convert", source, "--out", out)[1]
    played = [hand.actions for hand in records.read(source)]
    assert list(map(len, played)) == [52, 64]
    assert [hand.actions for hand in records.read(out)] == played


def test_another_programs_seed_is_not_taken_for_a_deal(hearts, tmp_path):
    status, _, error = hearts("convert", AWKWARD / "foreign-log-with-seed.json", "--out", "out.jsonl")
    assert (status, "in none of the formats" in error, (tmp_path / "out.jsonl").exists()) == (1, True, False)
    (tmp_path / "ours").write_text('{"seed": 1}\n{"seed": 1, "hand_number": 3, "actions": "2C", "note": 0}')
    assert len(list(records.read_positions("ours"))) == 2


def test_missing_passes_are_named_and_the_remedy_works(tmp_path):
    source = AWKWARD / "hand-without-its-pass.jsonl"
    with pytest.raises(FileError, match="line 1: the passes are missing") as refusal:
        list(records.read(source))
    remedy = json.loads("{" + str(refusal.value).partition("and set ")[2] + "}")
    (tmp_path / "mended").write_text(json.dumps(json.loads(source.read_text()) | remedy))
    assert [hand.points for hand in records.read(tmp_path / "mended")] == [(5, 18, 0, 3)]

    hold = (AWKWARD / "deal-before-play.txt").read_text().splitlines()[1]
    (tmp_path / "left").write_text("1" + hold[1:])
    with pytest.raises(FileError, match=r"the passes are missing.* a pass offset of 0"):
        list(records.read(tmp_path / "left"))


def test_the_rules_given_to_read_are_for_hands_that_state_none(hearts):
    jack = Rules(breaking="hearts_or_queen", jack_of_diamonds=True)
    assert {hand.rules for hand in records.read(SAMPLES / "trajectories.txt", jack)} == {jack}
    records.write("jack.jsonl", records.read(SAMPLES / "trajectories.txt", jack))
    hearts("convert", "jack.jsonl", "--out", "jack.txt")
    hearts("convert", "jack.jsonl", "--out", "jack.pbn")
    for path in ("jack.jsonl", "jack.txt", "jack.pbn", SAMPLES / "game-save-v2.json"):
        assert list(records.read(path, rules="small")) == list(records.read(path))


def test_a_review_takes_the_rules_of_hands_that_state_none(hearts, monkeypatch):
    shown = []
    monkeypatch.setattr("hearts_cli.commands.review.show_hands", lambda history, **_: shown.append(history))
    for name in ("deals-v1.pbn", "hands-v1.pbn"):
        hearts("review", SAMPLES / name, "--rules", "omnibus")
    assert [str(history.tables[0].rules) for history in shown] == ["omnibus", "standard"]


def test_the_samples_with_tags_and_comments_keep_their_meaning():
    assert list(records.read(SAMPLES / "hands-v1.pbn")) == list(records.read(SAMPLES / "records-v1.jsonl"))
    jack = Rules(breaking="hearts_or_queen", jack_of_diamonds=True)
    stated = list(records.read(SAMPLES / "trajectories-with-rules-v1.txt"))
    assert stated == list(records.read(SAMPLES / "trajectories.txt", jack))


@pytest.mark.parametrize("row", ["{};{}", "{}\t{}", '"{}","{}"', "{},{},,"])
def test_a_trajectorys_rules_survive_a_spreadsheet(tmp_path, row):
    sample = SAMPLES / "trajectories-with-rules-v1.txt"
    rows = [row.format(*line.split(",")) for line in sample.read_text().splitlines()]
    (tmp_path / "sheet").write_text("\n".join(rows))
    assert list(records.read(tmp_path / "sheet")) == list(records.read(sample))


@pytest.mark.parametrize("name", ["game-save-v1.json", "game-save-v2.json"])
def test_a_save_gives_the_hands_that_the_game_rebuilds(name):
    hands = list(records.read(SAMPLES / name))
    rebuilt = read_game(SAMPLES / name).tables
    assert [hand.replay().to_dict() for hand in hands] == [table.to_dict() for table in rebuilt]
    assert hands[0].players == ("you", "easy", "easy", "easy")
    assert saves.VERSIONS[-1] == Save.VERSION


def changed_save(tmp_path, **changes):
    (tmp_path / "save").write_text(
        json.dumps(json.loads((SAMPLES / "game-save-v2.json").read_text()) | changes)
    )
    return tmp_path / "save"


def test_a_saves_records_hold_no_folder_and_no_command(tmp_path):
    save = changed_save(tmp_path, opponents=["exec:bot --key SECRET", "/home/me/a.py:Bot", r"C:\me\b.onnx"])
    assert next(records.read(save)).players == ("you", "exec", "a.py:Bot", "b.onnx")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 99}, "saves up to version"),
        ({"hands": [""]}, "holds no hands, only 1 unfinished hand"),
        ({"hands": ["", ""]}, "hand 2 cannot be replayed"),
        ({"hands": 3}, "hands must be a list of strings"),
        ({"opponents": ["easy"]}, "players must be a list of four"),
        ({"rules": "rules.toml"}, "rules cannot be"),
        ({"seed": None}, "it lacks seed"),
    ],
)
def test_a_bad_save_is_explained(tmp_path, changes, message):
    with pytest.raises(FileError, match=message):
        list(records.read(changed_save(tmp_path, **changes)))


def test_a_review_reaches_every_hand_of_a_long_file(hearts, tmp_path, monkeypatch):
    monkeypatch.setattr("hearts_game.coach.search.SAMPLES", 8)
    lines = (SAMPLES / "records-v1.jsonl").read_text().splitlines(keepends=True)
    (tmp_path / "long.jsonl").write_text(lines[0] * 1499 + lines[-1])
    _, out, _ = hearts("review", "long.jsonl", "--hand", 1500, "--plain")
    assert "Review of hand 1500 of 1500" in out
    assert read_history(tmp_path / "long.jsonl").tables[-1].rules.deck == "small"
    assert "from 1 to 1,500" in hearts("review", "long.jsonl", "--hand", 1501, "--plain")[2]
