"""One verdict on each decision, a deeper look at it, and positions in which the coach once went wrong."""

import json
import re

import pytest

from hearts_env import Rules, Table
from hearts_env.position.set_up import card_list
from hearts_game.coach import search
from hearts_game.coach.example import typical_example
from hearts_game.coach.reasons.merits import merits
from hearts_game.coach.reasons.paired import PairedLines
from hearts_game.coach.search import DEPTHS, SAMPLES, Coach
from hearts_game.positions.codes import code_of, hand_of
from hearts_game.positions.hands import decisions, seen_from, view_at
from hearts_game.positions.reported import Report, reported_view
from hearts_game.text import advice
from hearts_game.text.words import Names
from known_positions import played_out

KINGS = "S:KT8 H:KT93 D:K54 C:AJ8"


def cards(names):
    return tuple(sorted(card_list("cards", names)))


def to_pass(hand):
    return reported_view(Report(hand, "left", "", "", "", None, None), Rules())[0]


def afresh():
    """Forget the searches so far, as another run of the program would have."""
    search._analysis.cache_clear()
    search._deeper_analysis.cache_clear()
    return Coach()


def test_a_pass_has_one_verdict_in_a_hint_a_review_and_an_analysis(hearts, tmp_path):
    table, passed = Table(Rules(target=50), seed=41), cards("AC KD KS")
    hint = afresh().hint(table.view(0), passed)
    hinted = hint.compare(hint.rated(passed))
    note = afresh().verdict_at(played_out(table, passed), 0, 0).note()
    assert dict(hinted).items() <= dict(note).items()
    (tmp_path / "rules.toml").write_text("target = 50")
    afresh()
    result = hearts(
        "analyse", "--hand", KINGS, "--passed", "AC KD KS", "--rules", tmp_path / "rules.toml", "--json"
    )
    [option] = [one for one in json.loads(result)["options"] if one["cards"] == ["AC", "KD", "KS"]]
    assert (option["loss"], option["standing"]) == (note.loss, note.standing)
    assert option["level"] == (note.standing in ("pick", "level"))


def test_rating_another_pass_changes_no_other_figure():
    view, lowest, spades = to_pass(KINGS), cards("3H 4D 5D"), cards("8S 10S 3H")
    alone, first = afresh().hint(view), afresh().hint(view, lowest)
    assert first.advice.options == (*alone.advice.options, first.rated(lowest))
    assert first.shown == alone.shown
    afresh().hint(view, spades)
    assert Coach().hint(view, lowest) == first


def test_the_verdict_is_the_same_however_the_seats_are_numbered():
    hand = played_out(Table(seed=5, hand_number=6, scores=[30, 10, 50, 20]), [])
    for step in decisions(hand, 2)[:3]:
        assert (
            afresh().verdict_at(hand, 2, step).note()
            == afresh().verdict_at(seen_from(hand, 2), 0, step).note()
        )


def test_two_seeds_agree_on_a_pass():
    hints = [Coach(seed, SAMPLES).hint(to_pass(KINGS), cards("JC KH KS")) for seed in (1, 2)]
    one, other = (hint.rated(cards("JC KH KS")) for hint in hints)
    assert hints[0].best == hints[1].best
    assert abs(one.loss - other.loss) < 1
    assert max(option.loss_error for hint in hints for option in hint.advice.options) < 0.5


def test_a_rejected_pass_is_not_blamed_for_a_card_that_a_good_one_keeps():
    view, coach, blamed = to_pass("S:Q H:AK4 D:9632 C:AJ752"), Coach(samples=SAMPLES), []
    for passed in ("QS 2C 5C", "QS 2D 3D", "QS 4H 9D"):
        verdict = coach.verdict(view, cards(passed))
        if (note := verdict.note()).cause == "high card kept":
            blamed.append({*note.reason.cards})
    good = [{*option.cards} for option in verdict.shown if verdict.standing(option) != "mistake"]
    assert any(not {*cards("AH")} & passed for passed in good)
    assert blamed
    assert all(danger & passed for danger in blamed for passed in good)


def test_a_queen_that_loses_the_game_is_blamed_for_that():
    plays = "2C QC 5C 8C 9S JS TS 8S 6C TC 9C AC KD 6D 7D QD 4S 3S AS 7S JD JH 2H 2D KH TH 8H 4C AD 7C"
    report = Report("S:9654 H:Q86 D:KQ C:AQ73", "right", "7C QD QH", "2H AH QS", plays, "29,12,32,5", None)
    view, _ = reported_view(report, Rules(target=50, moon="subtract"))
    said = advice.explanation(Coach(samples=SAMPLES).verdict(view, cards("QS")).note(), Names())
    assert "Q♠ puts North out while you are behind, which loses the game in 100% of deals" in said


def test_the_card_that_would_have_stopped_a_moon_is_praised_for_that(hearts, monkeypatch):
    monkeypatch.setattr(search, "SAMPLES", SAMPLES)
    monkeypatch.setattr("hearts_game.coach.progress.journal.decisions", lambda *_: [15])
    text = hearts("review", "h1-dlzzpagejbnmpw2navnzbbougzzmhfu3fqbefcwfsvf45nspwt4pbwahclhpjrad")
    [said] = [line for line in text.splitlines() if "Trick 4, you played 4H." in line]
    assert "9H" in said
    assert "moon: North shoots it" in said


def test_the_picks_reason_and_a_mistakes_quote_the_same_figures():
    hand = hand_of("h1-dlzzpagejbnmpw2navnzbbougzzmhfu3fqbefcwfsvf45nspwt4pbwahclhpjrad")
    verdict = Coach(samples=64).verdict_at(hand, 0, 23)
    lines = verdict.paired_lines(verdict.rated(verdict.merits[0].others))
    pick, worse = lines.good[0], lines.worse.first(40)  # as if it had fallen behind early
    [merit] = merits(pick, [worse])
    assert merit.figures[::-1] == PairedLines.of(worse, [pick]).figures(lambda line: line.concedes)
    assert merit.figures[1] != worse.concedes.mean()


@pytest.mark.parametrize(
    "rules", [{"preset": "omnibus", "target": 30}, {"deck": "small", "no_trick_bonus": True}]
)
def test_every_pick_has_a_reason_of_its_own(rules):
    hand = played_out(Table(rules, 2), [])
    said = {advice.why(verdict, Names()) for seat in (0, 1) for verdict in Coach().judge(hand, seat)}
    assert len(said) > 4
    assert all(why.startswith(("It ", "Every card comes to the same")) for why in said)


def test_a_deeper_look_settles_and_can_be_had_again():
    hand = played_out(Table("small", 1), [])
    for step in decisions(hand, 0)[:2]:
        first = Coach().verdict_at(hand, 0, step)
        looks = [first, *Coach().deeper(first)]
        assert tuple(look.note().depth for look in looks) == DEPTHS
        assert looks[-1].advice.samples == 10 * first.advice.samples
        assert looks[-1].pick.error < first.pick.error
        assert afresh().verdict_at(hand, 0, step, 3).note() == looks[2].note()
        assert Coach().verdict_at(hand, 0, step).note() == first.note()


def test_analyse_looks_deeper_and_shows_the_others_passes(hearts):
    text = hearts("analyse", "--hand", KINGS, "--passed", "3H 4D 5D", "--deeper", "--show")
    steps = [line for line in text.splitlines() if line.startswith("Depth ")]
    assert [line.split()[1] for line in steps] == [f"{depth}:" for depth in DEPTHS]
    assert all("4D 5D 3H" in line for line in steps)
    assert "A deeper look, with 10 times the deals." in text
    assert text.count(" passes ") == 3
    assert json.loads(hearts("analyse", "--hand", KINGS, "--deeper", "--json"))["depth"] == 10


def test_show_me_for_a_pass_has_the_others_passes_from_any_seat():
    hint = Coach().hint(view_at(played_out(Table(seed=3), []), 2, 0))
    example = typical_example(hint, hint.runner_up)
    assert list(example.passes) == [0, 1, 3]
    for seat, passed in example.passes.items():
        assert {*passed} < {*example.holdings[seat]}
        assert example.endings[1].passes[seat] == passed
    assert advice.example_passes(example, Names(you=2))[1].endswith(" to you.")


def test_after_a_shared_hand_the_score_is_ones_own_and_the_rules_are_at_hand(hearts, monkeypatch):
    monkeypatch.setattr("hearts_game.faces.plain.study.at_terminal", lambda: True)
    questions = iter(["score", "rules", "quit"])
    monkeypatch.setattr("hearts_game.faces.plain.study.read_line", lambda _: next(questions))
    code = code_of(played_out(Table("small", 1), []))
    played, asked = hearts("review", code, "--replay", plays=True).split("\nHand 1: ")
    points = re.findall(r"(-?\d+) this hand", played)
    assert re.findall(r"-?\d+", asked.splitlines()[0]) == points
    assert "The first trick:" in asked
