import collections
from itertools import permutations

import numpy as np
import pytest

from hearts_agents import evaluate, load, tournament
from hearts_env import HeartsError, records

BOTS = ["random", "heuristic", "low"]


def test_every_pair_plays_as_it_would_alone():
    standings = tournament.play(BOTS, deals=50, rules="omnibus", seed=3)
    pairs = [("random", "heuristic"), ("random", "low"), ("heuristic", "low")]
    assert standings.matches == tuple(evaluate(*pair, deals=50, rules="omnibus", seed=3) for pair in pairs)


def test_a_match_can_be_read_from_either_side():
    turned = tournament.play(["heuristic", "low"], games=8).between("low", "heuristic").to_dict()
    direct = evaluate("low", "heuristic", games=8).to_dict()
    for key in ("rules", "sha256", "untrained_rules"):
        assert turned.pop(key) == direct.pop(key)
    assert turned == {key: pytest.approx(value) for key, value in direct.items()}


def test_ratings_are_the_least_squares_fit_to_the_margins():
    standings = tournament.play(BOTS, deals=100)
    names = [rating.bot for rating in standings.ratings]
    design = [[(name == m.bots[0]) - (name == m.bots[1]) for name in names] for m in standings.matches]
    fit = np.linalg.lstsq(design, [match.margin for match in standings.matches])[0]
    assert names == ["heuristic", "low", "random"]
    assert [rating.rating for rating in standings.ratings] == pytest.approx(fit)


def test_intervals_respect_the_shared_deals():
    # Twins meet the same luck, so the second adds no evidence. Independent matches would narrow it by √2.
    standings = tournament.play(["heuristic", "low", "low"], deals=100)
    best, match = standings.ratings[0], standings.between("heuristic", "low #2")
    assert (best.rating, best.ci95) == pytest.approx((match.margin * 2 / 3, match.ci95 * 2 / 3))


def test_the_record_holds_every_pair_on_the_same_deals(tmp_path):
    calls = []
    tournament.play(BOTS, deals=5, record=tmp_path / "all.jsonl", progress=lambda *call: calls.append(call))
    deals = collections.defaultdict(list)
    for hand in records.read(tmp_path / "all.jsonl"):
        deals[frozenset(hand.players)].append(hand.hands)
    first, second, third = deals.values()
    assert first == second == third
    assert len(first) == 10
    assert calls == [(5, 15), (10, 15), (15, 15)]


@pytest.mark.parametrize("length", [{"deals": 72}, {"games": 8}])
def test_mixed_tables_are_scored_as_their_hands_were_played(tmp_path, length):
    bots = [*BOTS, "easy-v1", "normal-v1"]
    standings = tournament.play(bots, mixed=True, rules="small", record=tmp_path / "all.jsonl", **length)
    hands = list(records.read(tmp_path / "all.jsonl"))
    assert {len(set(hand.players)) for hand in hands} == {4}
    if "deals" in length:
        assert collections.Counter(hand.players for hand in hands) == dict.fromkeys(permutations(bots, 4), 12)
    ends = [(hand.players, hand.replay()) for hand in hands]
    for a, b in permutations(bots, 2):
        met = [(names.index(a), names.index(b), end) for names, end in ends if {a, b} < {*names}]
        result, leads = standings.between(a, b), [end.points[two] - end.points[one] for one, two, end in met]
        assert result.margin == pytest.approx(np.mean(leads))
        assert result.queen_rate[1] == pytest.approx(np.mean([49 in end.taken[two] for _, two, end in met]))
        assert result.moons_conceded == sum(end.shooter == two for _, two, end in met)
        if "games" in length:
            wins = [(one, two, end.winners) for one, two, end in met if end.winners]
            lead = np.mean([((one in won) - (two in won)) / len(won) for one, two, won in wins])
            assert result.win_share == pytest.approx(0.5 + lead / 2)
    assert standings.ratings[-1].bot == "random"


def test_mixed_tables_from_the_command(hearts):
    status, out, _ = hearts("tournament", *BOTS, "low", "--mixed", "--deals", 4, "--jobs", 1)
    assert (status, "at tables of four different bots" in out, "low #2" in out) == (0, True, True)
    assert "from 4 to 12 bots, not 3" in hearts("tournament", *BOTS, "--mixed")[2]


@pytest.mark.parametrize(
    ("bots", "deals", "message"),
    [
        (["low"], 2, "from 2 to 32 bots, not 1"),
        (["low"] * 33, 2, "not 33"),
        ("low", 2, "a list of bots"),
        (BOTS, 10_000_000, "bots times deals"),
        (["low"] * 32, 200_000, "pairs of bots times deals"),
        (["low", "random", "hurd"], 1_000_000, "did you mean 'hard'"),
    ],
)
def test_a_bad_field_is_refused_before_play(bots, deals, message):
    with pytest.raises(HeartsError, match=message):
        tournament.play(bots, deals=deals, progress=lambda *_: pytest.fail("play began"))


@pytest.mark.parametrize(("other", "message"), [("lwo", "did you mean 'low'"), ("random", "itself")])
def test_a_match_that_was_not_played_is_refused(other, message):
    with pytest.raises(HeartsError, match=message):
        tournament.play(["low", "random"], deals=2).between("random", other)


def test_a_match_is_found_by_the_names_that_were_entered():
    standings = tournament.play(["easy", "low", load("normal")], deals=2)
    assert standings.between("easy", "low") is standings.between("easy-v1", " LOW") is standings.matches[0]
    assert standings.between("normal", "easy").bots == ("normal-v3", "easy-v1")
    renamed = tournament.play(["easy", "low"], deals=2, names=["low", "mine"])
    assert renamed.between("easy", "mine") is renamed.between("low", "mine") is renamed.matches[0]
