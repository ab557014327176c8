"""Each cause, in a position where both lines can be followed by eye."""

import dataclasses

import numpy as np
import pytest

from hearts_agents.search.endings import Endings
from hearts_env.position.set_up import card_list
from hearts_game.coach.reasons import shape
from hearts_game.coach.reasons.explain import explain
from hearts_game.coach.reasons.merits import merits
from hearts_game.coach.reasons.paired import Line, PairedLines
from hearts_game.coach.search import Coach
from hearts_game.positions.codes import hand_of
from hearts_game.positions.hands import seen_from
from hearts_game.text.reasons import merits_text, reason_text
from hearts_game.text.words import Names
from known_positions import paired_lines, position

# cause | deal | plays | the worse choice | the better one | what is said
KNOWN = """
costly trick | 10C KD 8H 9H JH AH AS/JC 8D 9D JD AD 10S JS/9C KC 10D QD 10H QH 9S/8C QC AC KH 8S QS KS
  | 8C 10C JC 9C 8D 10D 8S KD AS 10S 9S KS 9H 9D QH KH QC AH AD KC 10H QS
  | JH | 8H | J♥ wins this trick with Q♠ in it

queen's holder | JC AD 8H 9H QH 8S KS/10C 9D 10D KD 10H KH JS/8C KC 8D QD JH AH 10S/9C QC AC JD 9S QS AS
  | 8C AC JC 10C 9C 8H JS KC 8D JD AD KD 8S KH 10S 9S JH QC QH 10H
  | KS | 9H | East drops Q♠ on K♠: in all you take Q♠ in 100% of deals, against 0%

queen kept | AC 10D KD QH 10S JS QS/JC KC 8D 9H 10H JH KH/9C 9D JD QD 8S KS AS/8C 10C QC AD 8H AH 9S
  | 8C AC KC 9C 10D 8D 9D AD 9S 10S 10H 8S JS KH KS AH JD 8H KD JH
  | QH | QS | This is the moment to be rid of Q♠: if it stays, you take Q♠ in 100% of deals, against 0%

queen passed | 8C 8D 9D 8S 10S QS KS/10C JC QC JD KD AD KH/9C 10D QD 8H 9H 10H JH/KC AC QH AH 9S JS AS
  | | 8S 10S QS | 8D 9D KS | Q♠ is safer in your own hand, behind 2 low spades

spade guard | 9C AD 9H 10H QH JS KS/10C JC 10D JD QD KD 9S/QC 8D 9D 8H AH QS AS/8C KC AC JH KH 8S 10S
  | 8C 9C 10C QC 9D KH AD KD QH QD AH JH 8D 8S
  | JS | 9H | J♠ guards your K♠: without it, you take Q♠ in 100% of deals, against 0%

high spade | 10C 9D AD 10H AH 9S AS/8C JC 10D 8H 9H 8S JS/9C AC JD QD KD KH QS/QC KC 8D JH QH 10S KS
  | 8C AC QC 10C 9C KC AH JC 8D AD 10D KD 9D 9H JD JH QD QH 10H 8H KH KS
  | 9S | AS | A♠, kept without a guard, can catch Q♠

no way out | JC 8D QH AH 9S JS AS/9C QC KC 9D 10D 9H 10S/8C QD 8H 10H JH KH KS/10C AC JD KD AD 8S QS
  | 8C 10C JC QC 9C KH AC 9S JD 8D 10D QD 8H AD QH 9H AH KC 10H QS
  | AS | JS | A♠ keeps the lead, with no safe way out

lead taken | 8C QC KC 9D AD 10H QH/8D QD KD 8H KH QS AS/JC AC JD 9H 8S 9S 10S/9C 10C 10D JH AH JS KS
  | 8C AS JC 10C 10S KS QH QS 9C QC 8H AC 8S JS 10H KH 10D
  | AD | 9D | A♦ takes the lead, and your own leads then cost you: you take 3.0 hearts from here, against 0.0

last exit | KC QD 9H JH AH 8S QS/10C 8D 9D JD JS KS AS/9C JC AC KD 10H QH 9S/8C QC 10D AD 8H KH 10S
  | 8C KC 10C AC 9C QC QS AS 10S 8S JS 9S 8D KD 10D QD JC KH 9H KS 10H 8H
  | JH | AH | J♥ is your last exit: stuck on lead, you take 5.0 hearts from here, against 3.0

exit spent | 9C 10C JC JD KD 8S AS/QC 9D 8H 10H QH 10S KS/8C KC 8D 10D AD 9H QS/AC QD JH KH AH 9S JS
  | 8C AC JC QC 9S 8S 10S QS 8D QD JD 9D JS AS KS 9H | 10C | KD | 10♣ is one of only two exits

void | 9D AD 10H QH AH 9S QS/10C 8D JD QD 8H KS AS/9C JC KC KD 9H KH JS/8C QC AC 10D JH 8S 10S
  | 8C 9D 10C JC KD 10D AD QD QS KS JS 8S JD 9H AC 10H 8D 9C JH
  | QH | 9S | 9♠ makes a void in spades: without it, you take 3.0 hearts from here, against 0.0

high card kept | JC QC 10D JD AD JH KH/KC AC 9D KD 9H QS KS/8C QD 10H QH AH 10S JS/9C 10C 8D 8H 8S 9S AS
  | 8C 9C QC KC 9D QD 8D JD 10S 9S KH KS 9H 10H 8H JH JC AC AH 10C QS JS 8S
  | 10D | AD | A♦ is the card to throw: kept, it wins a later trick, and you take 1.0 hearts

low card spent | AC 8D 10D QD 9H 9S QS/9D JD AD 8H KH AH 10S/8C 9C 10C JC KD KS AS/QC KC 10H JH QH 8S JS
  | 8C KC AC AD QS 10S AS 8S 9C QC 9H AH 10H QD 8H KS JH | 8D | 9S | 8♦ lets you duck in diamonds later

risky suit | 9C AC 9D JH AH QS KS/8C JC 8H QH 8S 9S 10S/QC KC 8D 10D JD QD 9H/10C KD AD 10H KH JS AS
  | 8C KC 10C AC 9C JC QC KH 8D KD 9D QH 10H JH 8H 9H | AH | KS | K♠ shortens your spades

smoking out | 9C AC 8D QH AH 8S 9S/9D JD KD AD 10H 10S AS/JC QC QD 8H JH KH KS/8C 10C KC 10D 9H JS QS
  | 8C 9C AD JC QC KC AC 10H AH KD KH 9H | 8D | 9S | 9♠ smokes out Q♠

forced lead | 9C JC AD 9H KH JS KS/10C AC 8D 10D KD 8H AS/8C 9D QD 10H JH QH 8S/QC KC JD AH 9S 10S QS
  | 8C KC 9C AC 8D 9D JD AD | JC | JS | After J♣, you more often have to lead 9♥ and win with it

moon left open | 10C 8H QH KH 8S QS KS/9C AC JD KD AD JH AS/8C QC KC 9D 10D QD 9H/JC 8D 10H AH 9S 10S JS
  | 8C JC 10C 9C 10S KS AS QD AD 9D 8D
  | QH | 8H | Q♥ is your stopper, and without it the moon is open: West shoots it in 100% of deals

moon missed | 9D QD KD AH 8S JS QS/8C 10C JC AD JH QH 9S/QC AC 8D JD 8H 9H KH/9C KC 10D 10H 10S KS AS
  | 8C QC 9C 8S JD 10D 9D AD 9S KH 10S QS KD JC 8D 10H AH QH 9H AS | JS | QD | Q♦ plays for the moon

jack | AC 8D 10D JD AH 8S KS/8C 10C JC KC 10H QH 9S/9D QD KD KH 10S QS AS/9C QC AD 8H 9H JH JS
  | 8C AS 9C AC 8D JC KD AD JS 8S 9S 10S QC AH 10C QS 8H KS 10H KH 9D JH
  | 10D | JD | This is the time to play J♦: you win it in 100% of deals, against 0%

no-trick bonus | 8C JD 8H 9S 10S QS AS/10C QD AD 9H QH JS KS/9C JC KC AC JH KH 8S/QC 8D 9D 10D KD 10H AH
  | 8C 10C 9C QC 9D JD QD KH 9H JH 10H 8H JC AH QS QH 8S KD 9S JS AD KC 10D
  | 10S | AS | A♠ plays for the bonus

game lost | JC AC 8D 10D KD 9H QH/8C 10C KC JH KH QS KS/QC JD 8H 10H AH 9S 10S/9C 9D QD AD 8S JS AS
  | 8C QC 9C AC 8D QS JD 9D 9S 8S QH KS 10C 10H QD JC | KD | 9H | K♦ puts East out while you are behind

game won | 9C 10C AC AH 10S JS AS/JD QD AD 9H 10H JH 8S/JC QC KC 8D KD QH 9S/8C 9D 10D 8H KH QS KS
  | 8C AC AD KC | 10C | 10S | 10♠ ends the game with you ahead

wrong target | 8C KC 10D KD 10H KH AS/JC 8D 9D AD AH 8S 10S/10C 8H 9H QH 9S JS KS/9C QC AC JD QD JH QS
  | 8C JC 10C 9C 8D QH JD KD 10D AD 9H QD 8S 9S QS AS 10H AH 8H JH 9D KS AC
  | KC | KH | K♥ puts 1.0 more points on West, your nearest rival
"""
CASES = [[part.strip() for part in case.split("|")] for case in KNOWN.split("\n\n")]
SETTINGS = {
    "queen passed": {"passing": True},
    "jack": {"jack_of_diamonds": True},
    "no-trick bonus": {"no_trick_bonus": True},
    "game lost": {"scores": [40, 30, 60, 95]},
    "game won": {"scores": [20, 40, 60, 95]},
    "wrong target": {"scores": [20, 40, 60, 95]},
}


def seated(table, seat):
    """Return the position with seat 0's cards moved to `seat`, and that seat to act."""
    table = seen_from(table, -seat % 4)
    while table.turn != seat:
        table.play(table.legal[0])
    return table


@pytest.mark.parametrize("seat", range(4))
@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_the_cause_is_named_from_any_seat_and_only_against_the_worse_choice(case, seat):
    cause, deal, plays, worse, better, said = case
    table = seated(position(deal, plays, **SETTINGS.get(cause, {})), seat)
    lines = paired_lines(table, worse, better)
    [loss] = lines.gains
    reason = explain(lines, loss)
    assert (reason.cause, reason_text(reason, Names(you=seat))[: len(said)]) == (cause, said)
    backwards = explain(paired_lines(table, better, worse), loss)
    assert backwards is None or backwards.cause != cause
    shared = explain(paired_lines(table, worse, better, worse), loss)  # by a good choice that does the same
    assert shared is None or not shared.cause
    assert explain(lines, 100 * loss) is None  # which is far more than it accounts for


def known(cause, **settings):
    _, deal, plays, worse, better, _ = next(case for case in CASES if case[0] == cause)
    return paired_lines(position(deal, plays, **SETTINGS.get(cause, settings)), worse, better)


@pytest.mark.parametrize(
    ("cause", "figures"),
    [("game won", "90% of deals, against 0%"), ("game lost", "80% of deals, against 0%")],
)
def test_a_reason_never_contradicts_the_chances_of_winning(cause, figures):
    lines = dataclasses.replace(known(cause), win_chances=(0.2, 0.9))
    assert reason_text(explain(lines, *lines.gains), Names()).endswith(f"{figures}.")


def test_a_moon_that_wins_the_game_is_named_as_the_moon():
    lines = known("moon missed", scores=[80, 75, 85, 87])
    assert lines.figures(lambda line: line.wins_game) == (0, 1)
    assert explain(lines, *lines.gains).cause == "moon missed"


def test_a_card_that_seldom_catches_the_queen_does_not_explain_a_large_loss():
    lines = known("high spade")
    caught, safe = lines.worse.ends, lines.better.ends

    def over_33_deals(catches):
        worse = Endings._make(
            map(np.concatenate, zip(*[caught] * catches, *[safe] * (33 - catches), strict=True))
        )
        better = Endings._make(array.repeat(33, axis=0) for array in safe)
        return PairedLines.of(
            Line(lines.view, lines.worse.cards, worse), [Line(lines.view, lines.better.cards, better)]
        )

    assert explain(over_33_deals(1), 6.1) is None
    assert explain(over_33_deals(29), 6.1).cause == "high spade"


def test_the_queen_is_not_blamed_where_the_pick_takes_her_too():
    hand = hand_of("h1-jtsvjqgocd5n4hzmn5mduetcowyddtmjgqhjjwfsu7cnivlzcncxbs6ydnii4ka")
    verdict = Coach(samples=1024).verdict_at(hand, 0, 41)  # K♠ is led from K♣ A♣ K♠, with Q♠ out
    said = reason_text(verdict.compare(verdict.yours).reason, Names())
    assert "hearts from here" in said
    assert "Q♠" not in said


def test_an_exit_needs_higher_cards_out_and_few_lower():
    hand, out = (card_list("cards", cards) for cards in ("2C 5D KH 3S QS", "4D 6D 7D 8D 2H AH KS AS"))
    assert shape.exits(hand, out) == card_list("cards", "5D 3S")


def test_the_queen_is_never_said_to_be_given_to_oneself():
    pick = known("queen kept").better
    ends = Endings._make(array.repeat(5, axis=0) for array in pick.ends)
    ends.takers[:, len(pick.view.plays) // 4] = (np.array([0, 0, 1, 2, 3]) + pick.view.seat) % 4
    first, *_ = merits(Line(pick.view, pick.cards, ends), [])
    assert (first.cause, first.chance) == ("gives the queen", 0.2)
    assert first.place


@pytest.mark.parametrize(("spades", "unsafe"), [("8S 9S 10S 8D", False), ("8S 9S 9D 8D", True)])
def test_a_passed_queen_is_called_unsafe_only_behind_few_guards(spades, unsafe):
    pick = known("queen passed").worse
    pick.left = card_list("cards", spades)
    said = merits_text(merits(pick, []), Names())
    assert said.startswith("gets rid of Q♠")
    assert ("unsafe" in said) == unsafe
