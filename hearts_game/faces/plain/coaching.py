"""What the plain game prints of the coach's advice."""

import contextlib
from collections.abc import Sequence

from hearts_agents import OptionAdvice
from hearts_env import Table, View
from hearts_env.cards import Card, card_names
from hearts_game.coach.advice import Hint
from hearts_game.coach.example import Example
from hearts_game.coach.progress.journal import Journal
from hearts_game.coach.search import AnyHint, Coach
from hearts_game.faces.plain import reports
from hearts_game.faces.plain.lines import holding, keep_depth, names, tell
from hearts_game.positions.codes import code_of
from hearts_game.positions.hands import as_dealt
from hearts_game.storage.bot_names import PERSON
from hearts_game.storage.verdicts import Note, costliest, missed_stopper
from hearts_game.table.history import History
from hearts_game.text import advice, words
from hearts_game.text.second_opinion import place
from hearts_game.text.titles import bot_title


def tell_position(view: View) -> None:
    """Set out a position for somebody who has not followed the play."""
    passed = f" You passed {card_names(view.passed)}." if view.passed else ""
    received = f" {words.received(view, names())}" if view.received else ""
    tell(f"{words.PASSES[view.pass_offset]}.{passed}{received} Totals: {reports.by_seat(view.scores)}.")
    reports.tell_house_rules(view.rules)
    _tell_tricks(view)
    if not view.passing:
        tell(reports.trick_so_far(view))
    tell(f"Your cards: {holding(view.hand)}")


def tell_hint(hint: Hint, yours: OptionAdvice | None = None) -> None:
    remarks = [
        advice.remark(hint.compare(option), names()) for option in hint.shown[1:] if option is not yours
    ]
    tell(f"{advice.headline(hint)} {advice.why(hint, names())} {advice.outlook(hint)}")
    for remark in remarks:
        tell(f"  {remark}")
    if yours:
        tell(f"Your {'pass' if hint.view.passing else 'card'}: {advice.remark(hint.compare(yours), names())}")
    tell(advice.LEGEND)


def tell_deeper(hint: AnyHint, coach: Coach, choice: Sequence[Card] = ()) -> AnyHint:
    """Look ever deeper, with a line of costs at each step, and return the last hint. Ctrl+C stops it."""
    with contextlib.suppress(KeyboardInterrupt):
        tell(advice.costs_in_brief(hint))
        for deeper in coach.deeper(hint, choice):
            tell(advice.costs_in_brief(hint := deeper))
    keep_depth(hint.view, hint.depth)
    tell("", advice.depth(hint))
    return hint


def tell_example(example: Example) -> None:
    tell("", advice.example_summary(example))
    for seat, cards in enumerate(example.holdings):
        tell(f"  {names().subject(seat)} held {holding(cards)}.")
    for line in advice.example_passes(example, names()):
        tell(f"  {line}")
    for side, hand in enumerate(example.endings):
        tell("", f"{advice.example_title(example, side)}:")
        _tell_tricks(hand, example.first_trick)
        tell(advice.example_result(example, side, names()))


def tell_review(history: History, index: int, journal: Journal, coach: Coach) -> list[Note]:
    """Return the mistakes that were listed."""
    hand, players = history.hands[index]
    which = (
        place(history.findings[index]).lower()
        if history.findings
        else f"hand {index + 1} of {len(history.hands)}"
    )
    tell(f"Review of {which}. {words.PASSES[hand.pass_offset]}.")
    for seat, cards in enumerate(as_dealt(hand).hands):
        player = f" ({bot_title(players[seat])})" if players[seat] != PERSON else ""
        passed = f", and passed {card_names(hand.passes[seat])}" if hand.pass_offset else ""
        tell(f"  {names().subject(seat)}{player} held {holding(cards)}{passed}.")
    _tell_tricks(hand)
    tell(f"Scores: {reports.by_seat(hand.points)}. {words.moon(hand, names())}".strip(), "")
    if not journal.hand(history, index).is_current:
        tell("The coach is thinking...")
    mistakes = costliest(journal.judge(history, index, coach))
    tell("Your costliest decisions, judged on what you knew then:" if mistakes else advice.NO_MISTAKE)
    for number, note in enumerate(mistakes, 1):
        tell(f"  {number}. {advice.choice_made(note)} {advice.explanation(note, names())}")
    if mistakes:
        tell(f"Your mistakes lost {journal.hand(history, index).loss:.1f} points in all.")
    unlisted = (note for note in journal.hand(history, index).notes if note not in mistakes)
    if hand.shooter not in (None, history.seat) and (stopper := missed_stopper(unlisted)):
        tell(f"As for the moon: {advice.choice_made(stopper)} {advice.explanation(stopper, names())}")
    tell(f"This hand's code is {code_of(hand)}")
    if history.over:
        tell(words.fair_deals(hand))
    return mistakes


def _tell_tricks(position: Table | View, first: int = 0) -> None:
    for number, trick in enumerate(position.tricks[first:], first + 1):
        reports.tell_trick(f"Trick {number}", trick, position.rules)
