import collections

import numpy as np
import pytest

import arena_bots
from hearts_agents import evaluate, load
from hearts_agents.arena import match
from hearts_agents.arena.precision import StoppingRule
from hearts_agents.arena.results import Estimate
from hearts_env import HeartsError, records
from hearts_env.cards import QUEEN


def lead(hand, a):
    """Return B's points a seat minus A's."""
    is_a = np.array(hand.players) == a
    return np.mean(hand.points, where=~is_a) - np.mean(hand.points, where=is_a)


@pytest.mark.parametrize("solo", [False, True])
def test_per_deal_is_each_rounds_margin(tmp_path, solo):
    result = evaluate("low", "random", deals=30, solo=solo, record=tmp_path / "hands.jsonl")
    leads = [lead(hand, "low") for hand in records.read(tmp_path / "hands.jsonl")]
    assert result.per_deal == pytest.approx(np.reshape(leads, (30, -1)).mean(axis=1))
    assert result.per_deal.mean() == pytest.approx(result.margin)
    assert result.swapped().per_deal == pytest.approx(-result.per_deal)
    assert "per_deal" not in result.to_dict()
    assert hash(result) == hash(result.swapped().swapped())


@pytest.mark.parametrize("options", [{"deals": 80}, {"deals": 40, "solo": True}, {"games": 20}])
def test_the_profiles_agree_with_the_recorded_hands(tmp_path, options):
    result = evaluate("low", "random", **options, rules="small", record=tmp_path / "hands.jsonl")
    counts, leads = collections.Counter(), collections.defaultdict(list)
    for hand in records.read(tmp_path / "hands.jsonl"):
        end = hand.replay()
        for seat, player in enumerate(hand.players):
            counts[player, "queen"] += QUEEN in end.taken[seat]
            counts[player, "moon"] += end.shooter == seat
        leads[["none", "left", "across", "right"][end.pass_offset]].append(lead(hand, "low"))
    assert counts["low", "moon"] != counts["random", "moon"]
    for side, sign in ((result, 1), (result.swapped(), -1)):
        assert side.queen_rate == tuple(counts[bot, "queen"] / result.hands for bot in side.bots)
        assert side.moon_rate == tuple(counts[bot, "moon"] / result.hands for bot in side.bots)
        assert side.moon_conceded_rate == side.moon_rate[::-1]
        assert side.margin_by_pass == pytest.approx(
            {way: sign * np.mean(each) for way, each in leads.items()}
        )
    if "deals" in options:
        assert result.ci95_by_pass["left"] == pytest.approx(Estimate.of(result.per_deal[::4]).ci95)


def test_a_pass_that_was_met_once_has_no_interval_and_one_never_met_no_entry():
    assert evaluate("low", "random", deals=2).ci95_by_pass == {"left": None, "right": None}


@pytest.mark.parametrize(
    ("names", "shown"),
    [(None, ("sampled:easy-v1", "sampled:easy-v1 #2")), (["warm ", "cold"], ("warm", "cold"))],
)
def test_two_sides_are_told_apart_in_records(tmp_path, names, shown):
    path = tmp_path / "hands.jsonl"
    warm, cold = (load("easy", temperature=temperature) for temperature in (2.0, 0.5))
    result = evaluate(warm, cold, deals=20, record=path, names=names)
    assert result.bots == tuple(name.removesuffix(" #2") for name in shown)
    assert {tuple(sorted(hand.players)) for hand in records.read(path)} == {tuple(sorted(shown * 2))}
    assert np.mean([lead(hand, shown[0]) for hand in records.read(path)]) == pytest.approx(result.margin)


def test_a_game_at_the_limit_is_scored_as_it_stands(tmp_path, monkeypatch):
    monkeypatch.setattr(match, "MAX_GAME_HANDS", 9)
    result = evaluate("low", "random", games=20, record=tmp_path / "hands.jsonl")
    ends = [(hand.players, hand.replay()) for hand in records.read(tmp_path / "hands.jsonl")]
    ends = [(players, end) for players, end in ends if end.game_over or end.hand_number >= 8]
    assert len(ends) == 20
    assert 0 < result.games_cut == sum(not end.game_over for _, end in ends) < 20
    shares = [
        np.mean(np.array(players)[np.array(end.scores) == min(end.scores)] == "low") for players, end in ends
    ]
    assert result.win_share == pytest.approx(np.mean(shares))


@pytest.mark.parametrize(
    ("bot", "precision", "length"),
    [("low", 0.15, "deals"), (arena_bots.Lowest, 1, "deals"), (arena_bots.Lowest, 0.5, "games")],
)
def test_precision_gives_the_match_of_the_length_at_which_it_stopped(tmp_path, bot, precision, length):
    options, calls = {"rules": {"preset": "small", "target": 10}}, []
    limit = {"games": 10_000} if length == "games" else {}
    result = evaluate(
        *(bot, "random"),
        **options | limit,
        precision=precision,
        record=tmp_path / "hands.jsonl",
        progress=lambda *call: calls.append(call),
    )
    assert 0.6 * precision < result.ci95 <= precision
    assert result == evaluate(bot, "random", **options, **{length: getattr(result, length)})
    assert len((tmp_path / "hands.jsonl").read_text().splitlines()) == result.hands
    assert calls[-1] == (len(result.per_deal),) * 2


@pytest.mark.parametrize(("differing", "precision"), [(1, 1.0), (0.1, 0.25)])
def test_stopping_at_a_precision_still_covers(differing, precision):
    """Rounds are drawn from a real match's; or most are ties, as between two checkpoints of a run."""
    real, rng, covered = evaluate("heuristic", "low", deals=4000).per_deal, np.random.default_rng(0), []
    for _ in range(1000):
        margins = rng.choice(real, 1000) * (rng.random(1000) < differing)
        rule, rounds = StoppingRule(precision), 0
        while rule.rounds_needed() != rounds:
            rule.add(margins[rounds : rounds + 12], np.ones(12))
            rounds += 12
        guess = Estimate.of(margins[:rounds])
        assert guess.ci95 <= precision
        covered.append(abs(guess.mean - differing * real.mean()) <= guess.ci95)
    assert np.mean(covered) > 0.93


def test_twins_are_not_declared_equal_before_they_could_have_differed():
    result = evaluate(arena_bots.Lowest, arena_bots.Lowest, precision=0.5, rules="small")
    assert (result.ci95, result.deals) == (0, 104)  # t * 26 / 0.5 rounds


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(({"precision": value}, "precision must be") for value in (0, -1, np.nan, np.inf, "0.1", True)),
        *(({"names": value}, "one name for each of the 2") for value in ("ab", ["a"], {"a", "b"})),
        *(({"names": ["a", value]}, "a name is text") for value in (" ", 7, "b" * 201)),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(HeartsError, match=message):
        evaluate("low", "random", **options)
