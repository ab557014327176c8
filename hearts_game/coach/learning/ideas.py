"""The ideas that the lessons teach. Each says whether some cards, and no others, are its answer to a view.

Puzzles are found by them and explained by them, so what is said of a puzzle is true of its position.
"""

from collections.abc import Callable, Set

from hearts_env import View
from hearts_env.cards import HEARTS, QUEEN, SPADES, Card
from hearts_game.coach.reasons.shape import guards, high_spades, in_suit
from hearts_game.positions.hands import place, reaches_target
from hearts_game.positions.knowledge import known_voids, point_cards, sole_taker, unseen, winning_play

Idea = Callable[[View, Set[Card]], bool]
_EIGHT, _TEN = 6, 8  # as ranks


def leads(view: View) -> bool:
    return not view.passing and not view.trick


def follows(view: View) -> bool:
    return bool(view.trick) and view.legal[0] // 13 == view.trick[0].card // 13


def discards(view: View) -> bool:
    return bool(view.trick) and not follows(view)


def ducks(view: View) -> list[Card]:
    """Return the cards that follow suit under the best so far."""
    return [card for card in view.legal if card < winning_play(view.trick).card] if follows(view) else []


def out_above(view: View, card: Card) -> list[Card]:
    return [other for other in in_suit(unseen(view), card // 13) if other > card]


def out_below(view: View, card: Card) -> list[Card]:
    return [other for other in in_suit(unseen(view), card // 13) if other < card]


def is_sure_exit(view: View, card: Card) -> bool:
    """Say whether a lead is bound to lose the trick."""
    return bool(out_above(view, card)) and not out_below(view, card)


def trick_points(view: View) -> int:
    return sum(13 if card == QUEEN else 1 for card in point_cards(card for _, card in view.trick))


def totals_after(view: View, seat: int, points: int) -> list[int]:
    """Return the totals with this hand's points so far, and some more for one seat."""
    return [view.scores[one] + view.points[one] + (points if one == seat else 0) for one in range(4)]


def rival_shooter(view: View) -> int | None:
    return None if (seat := sole_taker(view)) == view.seat else seat


def _top_of(cards: list[Card], right: Set[Card]) -> bool:
    return right == set(cards[-len(right) :])


def _suit_of(cards: Set[Card]) -> int | None:
    suits = {card // 13 for card in cards}
    return suits.pop() if len(suits) == 1 else None


def _pass_high_spade(view: View, right: Set[Card]) -> bool:
    return view.passing and right == set(high_spades(view.hand)) and len(guards(view.hand)) <= 2


def _pass_bare_suit(view: View, right: Set[Card]) -> bool:
    if not view.passing or (suit := _suit_of(right)) in (None, SPADES):
        return False
    cards = in_suit(view.hand, min(right) // 13)
    return _top_of(cards, right) and cards[0] % 13 >= _EIGHT and (len(cards) > 1 or suit == HEARTS)


def _pass_for_void(view: View, right: Set[Card]) -> bool:
    """The card must not be the highest outside spades, or it would be passed for that alone."""
    last = min(right)
    higher = [card for card in view.hand if card // 13 != SPADES and card % 13 > last % 13]
    empties = last // 13 < HEARTS and list(right) == in_suit(view.hand, last // 13) == [last]
    return view.passing and empties and bool(higher)


def _keep_guarded_queen(view: View, right: Set[Card]) -> bool:
    high_elsewhere = all(card // 13 != SPADES and card % 13 >= _TEN for card in right)
    return view.passing and QUEEN in view.hand and len(guards(view.hand)) >= 4 and high_elsewhere


def _lead_for_void(view: View, right: Set[Card]) -> bool:
    suit = min(right) // 13
    last_of_minor = suit < HEARTS and len(right) == len(in_suit(view.hand, suit)) == 1
    return leads(view) and last_of_minor and QUEEN in view.hand and len(view.tricks) <= 4


def _discard_high_spade(view: View, right: Set[Card]) -> bool:
    live = QUEEN in unseen(view) and len(guards(view.hand)) <= 2
    return discards(view) and live and right == set(high_spades(view.hand))


def _lead_round_void(view: View, right: Set[Card]) -> bool:
    if not leads(view) or QUEEN not in unseen(view):
        return False
    short = {suit for suits in known_voids(view) for suit in suits} - {SPADES}
    risky = {card for card in view.legal if card // 13 in short}
    if any(is_sure_exit(view, card) for card in risky):  # Q♠ thrown on that one would go to somebody else
        return False
    return any(len(out_below(view, card)) > 1 for card in risky) and right == set(view.legal) - risky


def _lead_exit(view: View, right: Set[Card]) -> bool:
    if not leads(view) or len(view.tricks) < 5:
        return False
    return right == {card for card in view.legal if is_sure_exit(view, card)}


def _keep_low(view: View, right: Set[Card]) -> bool:
    if len(view.trick) != 3 or trick_points(view) or not (low := ducks(view)):
        return False
    return _top_of(list(view.legal), right) and min(right) > low[-1] and max(right) // 13 < HEARTS


def _discard_round_low(view: View, right: Set[Card]) -> bool:
    if not discards(view) or (suit := _suit_of(right)) is None or suit == SPADES:
        return False
    higher = [card for card in view.legal if card % 13 > max(right) % 13]
    lowest = [in_suit(view.hand, card // 13)[0] for card in higher]
    covered = all(is_sure_exit(view, card) for card in lowest)
    bare = len(out_below(view, in_suit(view.hand, suit)[0])) > 2
    return bool(higher) and covered and bare and _top_of(in_suit(view.hand, suit), right)


def _duck_points(view: View, right: Set[Card]) -> bool:
    return bool(trick_points(view)) and right == set(ducks(view)) and QUEEN not in view.legal


def _duck_high(view: View, right: Set[Card]) -> bool:
    return _top_of(ducks(view), right) and len(ducks(view)) > len(right) and QUEEN not in view.legal


def _duck_queen(view: View, right: Set[Card]) -> bool:
    return right == {QUEEN} and QUEEN in ducks(view) and len(view.legal) > 2


def _win_high(view: View, right: Set[Card]) -> bool:
    must_win = follows(view) and len(view.trick) == 3 and not ducks(view)
    return must_win and _top_of(list(view.legal), right) and QUEEN not in view.legal


def _flush(view: View, right: Set[Card]) -> bool:
    safe = leads(view) and QUEEN in unseen(view) and not high_spades(view.hand)
    return safe and right == set(guards(view.hand))


def _hold_off(view: View, right: Set[Card]) -> bool:
    exposed = leads(view) and QUEEN in unseen(view) and high_spades(view.hand)
    ways_out = all(card // 13 != SPADES and is_sure_exit(view, card) for card in right)
    return bool(exposed) and 1 <= len(guards(view.hand)) <= 2 and ways_out


def _stay_under_queen(view: View, right: Set[Card]) -> bool:
    early = follows(view) and len(view.trick) < 3 and QUEEN in unseen(view)
    return early and view.legal[-1] > QUEEN and right == set(guards(view.hand))


def _take_a_point(view: View, right: Set[Card]) -> bool:
    if rival_shooter(view) is None or not (low := ducks(view)) or not 0 < trick_points(view) < 13:
        return False
    return winning_play(view.trick).seat == rival_shooter(view) and right == set(view.legal) - set(low)


def _give_a_point(view: View, right: Set[Card]) -> bool:
    if rival_shooter(view) is None or not discards(view) or trick_points(view):
        return False
    played = rival_shooter(view) in dict(view.trick)
    return played and winning_play(view.trick).seat != rival_shooter(view) and _suit_of(right) == HEARTS


def _keep_stopper(view: View, right: Set[Card]) -> bool:
    if not discards(view) or winning_play(view.trick).seat != rival_shooter(view):
        return False
    wrong = set(view.legal) - right
    return len(wrong) <= 3 and _suit_of(wrong) == HEARTS and max(wrong) == in_suit(view.hand, HEARTS)[-1]


def _lead_winners(view: View, right: Set[Card]) -> bool:
    if not leads(view) or sole_taker(view) != view.seat:
        return False
    return right == {card for card in view.legal if not out_above(view, card)}


def _overtake(view: View, right: Set[Card]) -> bool:
    if sole_taker(view) != view.seat or not (low := ducks(view)) or not trick_points(view):
        return False
    return min(right) > low[-1]


def _queen_ends_game(view: View) -> bool:
    """Whether the viewer plays last, and Q♠ would take the winner of the trick to the target."""
    if len(view.trick) != 3 or QUEEN not in view.legal or not (discards(view) or QUEEN in ducks(view)):
        return False
    seat, points = winning_play(view.trick).seat, trick_points(view)
    before, after = (reaches_target(totals_after(view, seat, points + more), view.rules) for more in (0, 13))
    return after and not before


def _spare(view: View, right: Set[Card]) -> bool:
    return _queen_ends_game(view) and QUEEN not in right and place(view, view.seat) > 1


def _finish_off(view: View, right: Set[Card]) -> bool:
    totals = totals_after(view, view.seat, 0)
    return _queen_ends_game(view) and right == {QUEEN} and totals[view.seat] < sorted(totals)[1]


def _rescue(view: View, right: Set[Card]) -> bool:
    if len(view.trick) != 3 or not (low := ducks(view)) or min(right) < low[-1]:
        return False
    seat = winning_play(view.trick).seat
    before, after = (totals_after(view, seat, points) for points in (0, trick_points(view)))
    ends = reaches_target(after, view.rules) and not reaches_target(before, view.rules)
    return ends and after[view.seat] > min(after) and right == set(view.legal) - set(low)


def _hit_leader(view: View, right: Set[Card]) -> bool:
    if len(view.trick) != 3 or not discards(view) or right != {QUEEN}:
        return False
    totals = totals_after(view, view.seat, 0)
    return totals[winning_play(view.trick).seat] < sorted(totals)[1] == totals[view.seat]


def _named(*ideas: Idea) -> dict[str, Idea]:
    return {idea.__name__.removeprefix("_"): idea for idea in ideas}


IDEAS = {  # by lesson, in the order of the course
    "passing": _named(_pass_high_spade, _pass_bare_suit, _keep_guarded_queen, _pass_for_void),
    "voids": _named(_lead_for_void, _discard_high_spade, _lead_round_void),
    "low": _named(_lead_exit, _keep_low, _discard_round_low),
    "ducking": _named(_duck_points, _duck_high, _duck_queen, _win_high),
    "queen": _named(_flush, _hold_off, _stay_under_queen),
    "stopping": _named(_take_a_point, _give_a_point, _keep_stopper),
    "shooting": _named(_lead_winners, _overtake),
    "score": _named(_spare, _finish_off, _rescue, _hit_leader),
}


def idea_of(lesson: str, view: View, right: Set[Card]) -> str | None:
    return next((name for name, fits in IDEAS[lesson].items() if fits(view, right)), None)
