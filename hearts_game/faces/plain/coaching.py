"""What the plain game prints of the coach's advice."""

from hearts_agents import OptionAdvice
from hearts_env import Table, View
from hearts_env.cards import card_names
from hearts_game.coach.advice import LEGEND, Hint
from hearts_game.coach.example import Example
from hearts_game.coach.progress.journal import Journal
from hearts_game.coach.search import Coach
from hearts_game.faces.plain.lines import holding, tell
from hearts_game.faces.plain.reports import by_seat
from hearts_game.positions.codes import code_of
from hearts_game.positions.hands import as_dealt
from hearts_game.storage.bot_names import bot_title
from hearts_game.storage.verdicts import Note, costliest
from hearts_game.table.history import History
from hearts_game.text import words
from hearts_game.text.words import SEATS, plays


def tell_position(view: View) -> None:
    """Set out a position for somebody who has not followed the play."""
    passed = f" You passed {card_names(view.passed)}." * bool(view.passed)
    received = f" {words.received(view)}" * bool(view.received)
    tell(f"{words.PASSES[view.pass_offset]}.{passed}{received} Totals: {by_seat(view.scores)}.")
    if house := words.house_rules(view.rules):
        tell(f"House rules: {', '.join(house)}.")
    _tell_tricks(view)
    if not view.passing:
        trick = f"On the table: {plays(view.trick)}" if view.trick else "You lead"
        tell(f"Trick {len(view.plays) // 4 + 1}. {words.hearts_state(view)}. {trick}.")
    tell(f"Your cards: {holding(view.hand)}")


def tell_hint(hint: Hint, yours: OptionAdvice | None = None) -> None:
    others = [option for option in hint.shown[1:] if option is not yours]
    remarks = [hint.remark(option) for option in others]
    tell(f"{hint.headline()} {hint.outlook()}")
    if not any(hint.why() in remark for remark in remarks):
        tell(hint.why())
    tell(
        *(f"  {remark}" for remark in remarks),
        *([f"Your pass: {hint.remark(yours)}"] if yours else []),
        LEGEND,
    )


def tell_example(example: Example) -> None:
    tell("", example.summary)
    for name, cards in zip(SEATS, example.holdings, strict=True):
        tell(f"  {name} held {holding(cards)}.")
    for side, hand in enumerate(example.endings):
        tell("", f"{example.title(side)}:")
        _tell_tricks(hand, example.first_trick)
        tell(example.result(side))


def tell_review(history: History, index: int, journal: Journal, coach: Coach) -> list[Note]:
    """Return the mistakes that were listed."""
    hand, players = history.hands[index]
    tell(f"Review of hand {index + 1} of {len(history.hands)}. {words.PASSES[hand.pass_offset]}.")
    for seat, cards in enumerate(as_dealt(hand).hands):
        player = f" ({bot_title(players[seat])})" if players[seat] else ""
        passed = f", and passed {card_names(hand.passes[seat])}" if hand.pass_offset else ""
        tell(f"  {SEATS[seat]}{player} held {holding(cards)}{passed}.")
    _tell_tricks(hand)
    tell(f"Scores: {by_seat(hand.points)}. {words.moon(hand)}".strip(), "")
    if not journal.hand(history, index).complete:
        tell("The coach is thinking...")
    mistakes = costliest(journal.judge(history, index, coach))
    tell("Your costliest decisions, judged on what you knew then:" if mistakes else words.NO_MISTAKE)
    for number, note in enumerate(mistakes, 1):
        tell(f"  {number}. {note.deed} {note.explanation}")
    tell(f"Your decisions lost {journal.hand(history, index).loss:.1f} points in all.")
    tell(f"This hand's code is {code_of(hand)}")
    if history.over:
        tell(words.fair_deals(hand))
    return mistakes


def _tell_tricks(position: Table | View, first: int = 0) -> None:
    for number, trick in enumerate(position.tricks[first:], first + 1):
        tell(f"Trick {number}: {plays(trick.plays)}. {words.trick_taken(trick, position.rules)}")
