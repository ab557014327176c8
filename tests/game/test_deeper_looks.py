"""The deepest look at a decision is its one verdict."""

import shutil

from hearts_env import Table
from hearts_env.cards import card_names
from hearts_game.coach.looks import depth_at, depths_at, keep_look
from hearts_game.coach.progress.journal import Journal
from hearts_game.coach.search import Coach
from hearts_game.faces.plain import dialogue
from hearts_game.positions.hands import decisions, seen_from, view_at
from hearts_game.storage.store import Store
from hearts_game.table.game import Game
from hearts_game.table.history import History
from known_positions import played_out
from sessions import SAMPLES, hand_over, last_save, new_game, play_on, put_in_save


def test_a_look_belongs_to_what_the_seat_knew_and_is_never_made_shallower(hearts_home):
    hand = played_out(Table("small", 5, hand_number=1, scores=[30, 10, 5, 20]), [])
    steps, store = decisions(hand, 2)[:3], Store(hearts_home)
    for step, depth in ((steps[0], 5), (steps[0], 2), (steps[2], 3)):
        keep_look(store, view_at(hand, 2, step), depth)
    assert depths_at(Store(hearts_home), seen_from(hand, 2).view(0), steps) == [5, 1, 3]
    other = played_out(Table("small", 5, hand_number=1, scores=[30, 10, 5, 20]), hand.deal[0][-3:])
    assert other.actions != hand.actions
    assert depths_at(store, other.view(2), [0, steps[2]]) == [5, 1]


def test_a_deeper_hint_stands_after_a_resume_in_the_objection_and_in_the_review(
    hearts, hearts_home, monkeypatch
):
    depths, game = [], put_in_save(new_game())
    monkeypatch.setattr("hearts_game.coach.search.DEPTHS", (1, 2))
    monkeypatch.setattr(dialogue, "objection", lambda *call: depths.append(call[3]))
    view, passed = game.state(0).view, game.table.legal[:3]
    first = hearts("play", typed=["hint deeper"])
    again = hearts("play", typed=["hint", "speak on", card_names(passed)])
    assert len({text.split("A deeper look")[1].split("A cost is")[0] for text in (first, again)}) == 1
    assert depths == [2]
    history = History.of(play_on(Game(last_save()), hand_over), 0)
    note = next(Journal(Store(hearts_home)).judge(history, 0, Coach()))
    assert note == Coach().verdict(view, passed, 2).note().model_copy(update={"hinted": True})


def test_a_look_in_a_replay_or_in_practice_replaces_the_kept_verdict(hearts_home):
    journal, history = Journal(Store(hearts_home)), History.of(play_on(new_game(), hand_over), 0)
    step = list(journal.judge(history, 0, Coach()))[1].step
    keep_look(Store(hearts_home), history.replay(0, step).state(0).view, 2)
    assert journal.waiting_steps(history, 0) == [step]
    assert [note.step for note in journal.judge(history, 0, Coach()) if note.depth == 2] == [step]
    assert journal.hand(history, 0).is_current


def test_the_sample_of_version_1_opens(hearts_home):
    hearts_home.mkdir(exist_ok=True)
    shutil.copy(SAMPLES / "game-looks-v1.json", hearts_home / "looks.json")
    assert depth_at(Store(hearts_home), Table(seed=41).view()) == 10
