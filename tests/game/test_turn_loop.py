"""The loop's events, and that no face can learn a hidden card."""

import ast
import random
from pathlib import Path

import pytest

import hearts_game.faces
from hearts_game.faces.loop import TurnLoop
from hearts_game.table.bots import Opponents
from hearts_game.table.events import BotTurn, CardPassed, CardPlayed, HandOver, PassReceived, YourTurn
from hearts_game.table.session import Game, Replay
from redealing import redealt
from rigging import random_table
from sessions import last_save, new_game, play_on, window

PACKAGE = Path(hearts_game.faces.__file__).parent


def played(loop, pick=lambda view: view.legal):
    """Yield a hand's events, and answer each turn with the first of the cards that `pick` gives."""
    for event in loop.events():
        yield event
        if isinstance(event, YourTurn):
            cards = pick(loop.state.view)
            if loop.state.choosing_pass:
                loop.choose(cards[:3])
                loop.pass_chosen()
            else:
                loop.play(cards[0])


def handed_out(table, monkeypatch):
    """Return all that a face can get from the loop while the table's moves are made again."""
    monkeypatch.setattr(Opponents, "choose", lambda self, now: table.actions[len(now.actions)])
    replay = Replay(table, ["low"] * 3)
    loop, seen = TurnLoop(replay), []
    for event in played(loop, lambda view: table.actions[len(replay.table.actions) :]):
        seen += [event, loop.state, loop.history()]
        if replay.table.actions == table.actions:
            return seen
        if isinstance(event, BotTurn):
            seen.append(event.prepare())
    raise AssertionError("the hand should not have ended")


@pytest.mark.parametrize("seed", range(8))
def test_what_the_loop_hands_out_does_not_depend_on_the_hidden_cards(seed, monkeypatch):
    rng = random.Random(seed)
    table = random_table(rng, "standard", moves=8 + 3 * seed)
    twin = redealt(table, 0, rng, swaps=50)
    assert twin.hands != table.hands
    assert handed_out(twin, monkeypatch) == handed_out(table, monkeypatch)


def test_no_face_reaches_round_the_loop():
    """A session's `table`, a save's `seed` and the loop's private parts would each give the deal away."""
    sources = [path for face in ("plain", "tui") for path in (PACKAGE / face).rglob("*.py")]
    assert len(sources) > 20
    banned = {"table", "seed", *(name for name in vars(TurnLoop(new_game())) if name.startswith("_"))}
    reached = [
        f"{path.relative_to(PACKAGE)}:{node.lineno}: {ast.unparse(node)}"
        for path in sources
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in banned
    ]
    assert not reached


def test_every_move_is_told_in_order_once_it_is_saved(hearts_home):
    told = []
    with window() as lobby:
        lobby.begin(game := new_game("small"))
        for event in played(TurnLoop(game)):
            if isinstance(event, CardPlayed | PassReceived):
                assert Game(last_save()).table.view(0) == event.view
            if not isinstance(event, YourTurn | BotTurn):
                told.append(event)
    assert list(map(type, told)) == [*[CardPassed] * 9, PassReceived, *[CardPlayed] * 28, HandOver]
    assert tuple((event.seat, event.card) for event in told[10:-1]) == game.table.plays
    assert told[-1].hand.deal == game.table.deal


def test_a_prepared_move_is_chosen_once_and_waits_for_the_face(monkeypatch):
    game, asked = play_on(new_game(), lambda game: not game.your_turn), []
    monkeypatch.setattr(Opponents, "choose", lambda self, table: asked.append(table) or table.legal[0])
    before, events = game.table.actions, TurnLoop(game).events()
    next(events).prepare()
    assert game.table.actions == before
    assert next(events) == CardPassed(1)
    assert (len(asked), len(game.table.actions)) == (1, len(before) + 1)
