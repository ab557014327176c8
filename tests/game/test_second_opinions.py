"""`analyse --bot` and `review --bot`."""

import hashlib
import importlib.metadata
import itertools
import json
import re

import pytest

from hearts_agents import evaluate, load
from hearts_env import Rules, card_name, records
from hearts_env.cards import card_names
from hearts_game.coach.costliest import SeatsHand, costliest_decisions
from hearts_game.coach.search import Coach
from hearts_game.coach.second_opinion import ComparedBot
from hearts_game.faces.tui.app import ReviewApp
from hearts_game.positions.hands import decisions, table_to_pass, view_at
from hearts_game.positions.reported import Report, reported_view
from hearts_game.table.history import read_history
from hearts_game.text.second_opinion import percent
from sessions import SAMPLES, Player, window

HAND, PLAYS = "AQ4.KJ92.K8.T753", "2C 3C 4C AC 2S KS"
POSITION = "analyse", "--hand", HAND, "--plays", PLAYS
USERS_BOTS = """
class Counting:
    def reset(self, seed):
        self.seen = 0
    def act(self, view):
        self.seen += 1
        print("thinking")
        return view.legal[self.seen - 1]
class Even(Counting):
    def probabilities(self, view):
        return [1] * 52
class Wrong(Counting):
    def probabilities(self, view):
        return [0.5, 0.5]
"""


@pytest.fixture(autouse=True)
def quick_search(monkeypatch):
    monkeypatch.setattr("hearts_game.coach.costliest.QUICK_SAMPLES", 16)
    monkeypatch.setattr("hearts_game.coach.search.SAMPLES", 32)


@pytest.fixture
def match(tmp_path):
    evaluate("random", "easy", deals=2, solo=True, record=tmp_path / "match.jsonl")
    return tmp_path / "match.jsonl"


def test_analyse_gives_the_policys_own_probabilities_and_the_same_costs(hearts):
    policy = SAMPLES / "policy-v1.onnx"
    view, _ = reported_view(Report(HAND, None, "", "", PLAYS, None, None), Rules())
    expected = {card_name(card, symbols=False): load(policy).probabilities(view)[card] for card in view.legal}
    result, alone = (json.loads(hearts(*POSITION, "--json", *more)) for more in (["--bot", policy], []))
    assert result["bot"]["probabilities"] == pytest.approx(expected)
    assert {option["cards"][0]: option.pop("probability") for option in result["options"]} == pytest.approx(
        expected
    )
    assert result["options"] == alone["options"]
    assert result["bot"]["cards"] == [card_name(load(policy).act(view), symbols=False)]
    assert result["sha256"] == {policy.name: hashlib.sha256(policy.read_bytes()).hexdigest()}
    assert result["version"] == alone["version"] == importlib.metadata.version("hearts-env")
    text = hearts(*POSITION, "--bot", policy)
    for card, probability in expected.items():
        assert re.search(rf"\n  {card} +(pick|\d+\.\d) +{percent(probability)}\n", text)


def test_a_pass_has_the_probability_of_all_its_orders():
    table = table_to_pass(next(records.read(SAMPLES / "records-v1.jsonl")).replay(), 2)
    coach, policy = Coach(), load("easy")
    opinion = ComparedBot("sampled:easy").on_hint(coach.hint(table.view()), coach)
    total = 0.0
    for order in itertools.permutations(opinion.choice):
        trial, chance = table.copy(), 1.0
        for card in order:
            chance *= policy.probabilities(trial.view())[card]
            trial.play(card)
        total += chance
    assert opinion.chosen.probability == pytest.approx(total, rel=1e-4)
    assert sum(opinion.by_card.values()) == pytest.approx(3, rel=1e-4)
    for _ in range(3):
        table.play(policy.act(table.view()))
    assert opinion.choice == table.passes[2]


def test_bots_without_probabilities_show_their_choice_and_users_bots_may_have_some(hearts, tmp_path):
    text = hearts(*POSITION, "--bot", "low")
    assert "low would play 4S" in text
    assert "low gives no probabilities" in text
    (tmp_path / "bots.py").write_text(USERS_BOTS)

    def bot(name):
        text = hearts(*POSITION, "--json", "--bot", f"{tmp_path / 'bots.py'}:{name}")
        return json.loads(text[text.index("{") :])["bot"]

    remembering = bot("Counting")  # it is shown its first turn again, so this is its second
    assert (remembering["cards"], remembering["probabilities"]) == (["QS"], None)
    assert bot("Even")["probabilities"] == pytest.approx(dict.fromkeys(("4S", "QS", "AS"), 1 / 3))
    assert "52 numbers" in hearts(*POSITION, "--bot", f"{tmp_path / 'bots.py'}:Wrong", status=1)
    assert "unknown bot" in hearts(*POSITION, "--bot", "hrad", status=1)


def test_a_review_takes_the_bots_seat_and_goes_through_its_decisions(hearts, match):
    hand = next(records.read(match))
    assert hand.players.index("easy-v1") == 1
    text = hearts("review", match, "--bot", "easy")
    assert f"You (Easy-v1) held {card_names(hand.hands[1], symbols=False)}" in text
    made = re.findall(r"ou (?:played|passed) ([^.]+)\. easy would \w+ ([^(]+) \(", text)
    assert len(made) == len(decisions(hand.replay(), 1))
    assert all(played == would for played, would in made)


def test_the_costliest_decisions_are_the_bots_own_and_the_worst(hearts, match):
    text = hearts("review", match, "--bot", "random", "--costliest", 2, "--hand", 2, "--among", 2)
    assert "Searched 2 seats in hands 2 to 3." in text
    mistakes = [
        (verdict.yours.loss, f"Hand {index + 1}, seat {index}")
        for index in (1, 2)
        for verdict in Coach().judge(read_history(match).hands[index].turned(index).table, 0)
        if verdict.is_mistake
    ]
    worst = [place for _, place in sorted(mistakes, reverse=True)[:2]]
    assert re.findall(r"\d\. (Hand \d, seat \d) \(Random\)", text) == worst != []
    assert "give --player one of 'easy-v1', 'random'" in hearts(
        "review", match, "--bot", "low", "--costliest", 1, status=1
    )
    assert "goes with --costliest" in hearts("review", match, "--player", "random", status=1)


async def test_the_full_screen_review_opens_on_each_finding_with_the_probabilities(match):
    hands = read_history(match).hands
    found = costliest_decisions([SeatsHand(index, index, hands[index]) for index in range(3)], 2)
    with window() as lobby:
        async with ReviewApp(lobby.store, found, ComparedBot("easy")).run_test() as pilot:
            player = Player(pilot)
            for rank, (finding, table) in enumerate(zip(found.findings, found.tables, strict=True), 1):
                await player.sees(f"#{rank} Hand {finding.number + 1}, seat {finding.seat}")
                await player.sees("Bot: easy")
                assert player.app.screen.step == finding.note.step
                if finding.note.step:
                    view = view_at(table, 0, finding.note.step)
                    tags = [percent(load("easy").probabilities(view)[card]) for card in view.legal]
                    assert re.findall(r"<?\d+%", player.text.splitlines()[-4]) == tags
                await player.press("n")
            await player.press("w")
            await player.sees("easy would")
            assert re.search(r"Points +Bot +Why", player.text)
    assert len(found.findings) == 2
    assert any(finding.note.step for finding in found.findings)
