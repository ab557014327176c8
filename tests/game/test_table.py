"""Tables of people and bots: their events, and that no person can learn a hidden card or the seed."""

import json
import random

import pytest

from hearts_env import IllegalMoveError, Rules, records
from hearts_game.coach.progress.journal import Journal
from hearts_game.coach.search import Coach
from hearts_game.faces.loop import TurnLoop, YourTurn
from hearts_game.storage.bot_names import PERSON
from hearts_game.storage.saves import Save
from hearts_game.table.bots import BotMove, SeatedBots
from hearts_game.table.events import CardPlayed, HandOver, Passed, PassReceived, TakenBack, TrickTaken
from hearts_game.table.game import Game, Replay
from hearts_game.table.history import read_game
from redealing import redealt
from rigging import random_table
from sessions import SAMPLES, last_save, new_game, play_on, window

SEED = 987654321987
FOUR, TWO = (PERSON,) * 4, ("low", PERSON, "heuristic", PERSON)


def game_of(players, rules="standard"):
    seat = players.index(PERSON)
    return Game(Save.new(Rules.of(rules), (players * 2)[seat + 1 : seat + 4], SEED, seat))


def step(session, bots, rng):
    """Let one of the seats that are waited for do one thing, as a server would."""
    move, people = bots.next_move(), [seat for seat in session.people if session.state(seat).your_turn]
    if move and (not people or rng.random() < 0.5):
        return move.make()
    state = session.state(seat := rng.choice(people))
    if not state.view.passing:
        return session.play(seat, rng.choice(state.view.legal))
    return session.pass_chosen(seat) if state.chosen else session.choose(seat, rng.sample(state.view.hand, 3))


def sent(session, seat):
    """Return all that a server would send a person now, as it arrives."""
    return json.loads(
        json.dumps([item.to_dict() for item in (*session.take_events(seat), session.state(seat))])
    )


def cards_in(message):
    view = message.get("view", {})
    plays = [*message.get("plays", []), *view.get("plays", []), *view.get("trick", [])]
    lists = [message.get("cards", []), message.get("chosen", []), *view.get("taken", [])]
    lists += [view.get(key, []) for key in ("hand", "legal", "passed", "received")]
    return {card for cards in lists for card in cards} | {card for _, card in plays} | {message.get("card")}


@pytest.mark.parametrize("players", [FOUR, TWO], ids=["four", "two"])
def test_a_whole_game_shows_no_person_a_hidden_card_or_the_seed(players):
    rng, game, endings = random.Random(0), game_of(players), []
    with window() as lobby:
        bots, passers = lobby.open(game), []
        while not game.over:
            game.deal() if game.table.hand_over else step(game, bots, rng)
            table = game.table
            for seat in game.people:
                messages = sent(game, seat)
                known = {None, *table.deal[seat], *table.hands[seat], *(card for _, card in table.plays)}
                assert all(cards_in(message) <= known for message in messages)
                assert str(SEED) not in str(messages)
            passers += [message["seat"] for message in messages if message.get("type") == "Passed"]
            endings += [message for message in messages if message.get("type") == "HandOver"]
        pass_orders = {tuple(passers[start : start + 4]) for start in range(0, len(passers), 4)}
        [result] = lobby.store.statistics().results
    assert len(pass_orders) > 1
    assert all(sorted(order) == [0, 1, 2, 3] for order in pass_orders)
    assert [ending["points"] for ending in endings] == [list(hand.points) for hand in game.finished_hands]
    assert [ending["ends_game"] for ending in endings] == [False] * (len(endings) - 1) + [True]
    assert result.total == game.table.scores[game.people[0]]


def told(table, seat, order):
    """Return all that a seat is sent while four people make the table's moves, passing in that order."""
    session = Replay(table, FOUR)
    seen = sent(session, seat)
    for passer in order if table.pass_offset else ():
        session.choose(passer, table.passes[passer])
        seen += sent(session, seat)
        session.pass_chosen(passer)
        seen += sent(session, seat)
    for player, card in table.plays:
        session.play(player, card)
        seen += sent(session, seat)
    assert session.table.actions == table.actions
    return seen


@pytest.mark.parametrize("seed", range(12))
def test_what_a_person_is_sent_does_not_depend_on_the_hidden_cards_or_the_seed(seed):
    rng, seat = random.Random(seed), seed % 4
    table = random_table(rng, "standard", moves=12 + 2 * seed)
    twin, order = redealt(table, seat, rng, swaps=50), rng.sample(range(4), 4)
    twin = type(twin).from_dict(twin.to_dict() | {"seed": seed})
    assert twin.hands != table.hands
    assert told(twin, seat, order) == told(table, seat, order)


def test_a_game_of_several_people_goes_on_from_its_save_at_any_point(tmp_path):
    rng, game = random.Random(1), game_of(TWO, "small")
    bots, waited = SeatedBots(game), False
    while not game.table.hand_over:
        step(game, bots, rng)
        game.to_save().write(tmp_path / "save.json")
        twin, waited = Game(Save.read(tmp_path / "save.json")), waited or bool(game.ready)
        assert (twin.players, [*map(twin.state, range(4))]) == (TWO, [*map(game.state, range(4))])
    assert waited
    assert next(records.read(tmp_path / "save.json")).players == ("low", "you", "heuristic", PERSON)


def test_a_move_out_of_turn_or_for_a_bot_changes_nothing():
    game = game_of(TWO)
    game.choose(3, game.table.hands[3][:3])
    game.pass_chosen(3)
    before = game.to_save(), game.take_events(1)
    for move, reason in [
        (lambda: game.pass_chosen(3), "no pass to make"),
        (lambda: game.choose(3, ()), "no pass to choose"),
        (lambda: game.play(3, game.table.hands[3][5]), "others are passing"),
        (lambda: game.choose(0, game.table.hands[0][:1]), "no person"),
        (lambda: game.choose(1, game.table.hands[0][:1]), "do not hold"),
        (lambda: game.undo(3), "nothing to undo"),
    ]:
        with pytest.raises(IllegalMoveError, match=reason):
            move()
    assert (before[1], game.to_save(), game.take_events(1)) == ([Passed(3)], before[0], [])


def test_only_a_person_who_is_alone_may_undo_and_in_any_seat():
    for players in (TWO, ("low", "low", PERSON, "low")):
        game = game_of(players)
        bots, seat = SeatedBots(game), game.people[0]
        while game.table.passing:
            step(game, bots, random.Random(0))
        assert game.can_undo(seat) == (players != TWO)
    passes = game.table.passes
    game.undo(seat)
    assert (game.take_events(seat)[-1], game.state(seat).chosen, game.counts) == (
        TakenBack(),
        passes[2],
        False,
    )
    while game.table.passing:
        step(game, bots, random.Random(0))
    assert game.table.passes == passes


def test_the_terminal_reviews_a_game_with_friends_from_its_owners_seat(hearts, hearts_home):
    path = hearts_home / "games" / f"{(save := Save.read(SAMPLES / 'game-save-v3.json')).id}.json"
    save.write(path)
    game = read_game(path)
    with window() as lobby:
        notes = tuple(Journal(lobby.store).judge(game, 0, Coach()))
        assert game.seat == 1
        assert Journal(lobby.store).hand(game.turned(), 0).notes == notes
    assert f"Scores: You {game.tables[0].points[1]}, West {game.tables[0].points[2]}" in hearts("review")
    assert "has other people in it" in hearts("play", typed=["continue 2"])


def test_every_move_is_told_in_order_once_it_is_saved():
    told = []
    with window() as lobby:
        loop = TurnLoop(game := new_game("small"), lobby)
        for event in loop.events():
            state = loop.state
            if isinstance(event, YourTurn) and state.choosing_pass:
                loop.choose(state.view.legal[:3])
                loop.pass_chosen()
            elif isinstance(event, YourTurn):
                loop.play(state.view.legal[0])
            elif not isinstance(event, BotMove):
                assert Game(last_save()).state(0) == state
                told.append(event)
    trick = [*[CardPlayed] * 4, TrickTaken]
    assert list(map(type, told)) == [*[Passed] * 4, PassReceived, *trick * 7, HandOver]
    assert tuple((event.seat, event.card) for event in told if type(event) is CardPlayed) == game.table.plays
    assert told[-1].scores == game.table.scores


def test_a_bots_move_is_thought_out_once_and_made_once(monkeypatch):
    game, asked = play_on(new_game(), lambda game: not game.state(0).your_turn), []
    monkeypatch.setattr(SeatedBots, "choose", lambda self, table: asked.append(table) or table.legal[0])
    before, move = game.table.actions, SeatedBots(game).next_move()
    move.think()
    assert game.table.actions == before
    move.make()
    move.make()
    assert (len(asked), len(game.table.actions)) == (1, len(before) + 1)
