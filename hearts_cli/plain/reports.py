"""What the plain game prints, apart from its questions."""

from collections.abc import Iterable, Sequence

from hearts_cli.coach.advice import Hint, costliest
from hearts_cli.coach.search import Coach
from hearts_cli.game import words
from hearts_cli.game.events import CardPlayed
from hearts_cli.game.hands import YOU, as_dealt, point_cards
from hearts_cli.game.history import History
from hearts_cli.game.levels import bot_title
from hearts_cli.game.words import SEATS
from hearts_cli.plain.lines import tell
from hearts_env import Table
from hearts_env.cards import card_name, card_names
from hearts_env.position import Play


def by_seat(values: Sequence[object]) -> str:
    return ", ".join(f"{name} {value}" for name, value in zip(SEATS, values, strict=True))


def plays(cards: Iterable[Play]) -> str:
    return ", ".join(f"{SEATS[seat]} {card_name(card)}" for seat, card in cards)


def tell_card(played: CardPlayed) -> None:
    view = played.view
    tell(f"{words.does(played.seat, 'lead' if len(view.trick) == 1 else 'play')} {card_name(played.card)}.")
    if not view.trick:
        tell(words.trick_taken(view.tricks[-1], view.rules), "")


def tell_hand_end(table: Table) -> None:
    tell("", f"Hand {table.hand_number + 1} is over. {words.moon(table)}".strip())
    for seat, name in enumerate(SEATS):
        taken = card_names(point_cards(table.taken[seat], table.rules)) or "no point cards"
        tell(f"  {name} took {taken}: {table.points[seat]} this hand, {table.scores[seat]} in all.")


def tell_score_sheet(hands: Sequence[Table], totals: Sequence[int]) -> None:
    for hand in hands:
        tell(f"Hand {hand.hand_number + 1}: {by_seat(hand.points)}.")
    tell(f"Totals: {by_seat(totals)}.")


def tell_hint(hint: Hint) -> None:
    others = sorted(hint.advice.cards.values(), key=lambda cost: cost.loss)
    tell(hint.headline(), *(f"  {hint.remark(cost.card)}" for cost in others if cost.card not in hint.best))


def tell_review(history: History, index: int, coach: Coach) -> None:
    hand, players = history.hands[index]
    tell(f"Review of hand {index + 1} of {len(history.hands)}. {words.PASSES[hand.pass_offset]}.")
    for seat, cards in enumerate(as_dealt(hand).hands):
        player = f" ({bot_title(players[seat])})" if players[seat] else ""
        passed = f", and passed {card_names(hand.passes[seat])}" if hand.pass_offset else ""
        tell(f"  {SEATS[seat]}{player} held {card_names(cards)}{passed}.")
    for number, trick in enumerate(hand.tricks, 1):
        tell(f"Trick {number}: {plays(trick.plays)}. {words.trick_taken(trick, hand.rules)}")
    tell(f"Scores: {by_seat(hand.points)}. {words.moon(hand)}".strip(), "", "The coach is thinking...")
    mistakes = costliest(list(coach.judge(hand)))
    tell("Your costliest decisions, judged on what you knew then:" if mistakes else words.NO_MISTAKE)
    for verdict in mistakes:
        deed = f"Trick {(verdict.step + 3) // 4}, you played {card_name(verdict.card)}"
        if verdict.view.passing:
            deed = f"You passed {card_names(hand.passes[YOU])}"
        tell(f"  {deed}. {verdict.explanation()}")
    if history.over:
        tell(words.fair_deals(hand))
