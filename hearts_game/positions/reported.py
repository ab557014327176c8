"""Turns what a player knows of a game elsewhere into a view, or says which card makes it impossible."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from hearts_env import HeartsError, InvalidCardError, Rules, Table, View
from hearts_env.cards import CLUBS, HEARTS, QUEEN, SUIT_NAMES, Card, card_name
from hearts_env.checks import one_of, short_repr
from hearts_env.options import PASS_CYCLES
from hearts_env.position.legality import why_illegal
from hearts_env.position.public import Play
from hearts_game.positions.hands import PASS_SIZE, SEATS
from hearts_game.positions.hidden_hands import HiddenHands
from hearts_game.positions.knowledge import deck, winning_play
from hearts_game.positions.notation import typed_cards

YOU = 0
_HAND_NUMBERS = {"left": 0, "right": 1, "across": 2, "none": 3, "hold": 3}  # the first with each pass
_OFFSETS = (1, 3, 2, 0)  # by hand number
_SEAT_WORDS = ("you", "left", "across", "right", "south", "west", "north", "east", "me")


@dataclass(frozen=True)
class Report:
    """The options of `hearts analyse`, as they were typed."""

    hand: str
    direction: str | None = None
    passed: str = ""
    received: str = ""
    plays: str = ""
    scores: str | None = None
    leader: str | None = None


def reported_view(report: Report, rules: Rules) -> tuple[View, tuple[Card, ...]]:
    """Return the player's view at their turn and, if that is the pass, the pass that they have in mind."""
    hand, passed, received, plays = (
        _cards(name, getattr(report, name), rules) for name in ("hand", "passed", "received", "plays")
    )
    number = _hand_number(report.direction, rules, begun=bool(plays) and not (passed or received))
    offset = 0 if rules.passing == "none" else _OFFSETS[number]
    _check_pass(hand, passed, received, rules, offset=offset, begun=bool(plays))
    passing = bool(offset) and not received
    held = hand if passing else [card for card in (*hand, *received) if card not in passed]
    leader = _leader(report.leader, held, plays)

    hidden = HiddenHands(set(deck(rules)) - set(held), len(hand))
    if not passing:
        hidden.give(offset, passed, f"you passed it to {SEATS[offset]}")
        _follow_plays(hidden, plays, held, leader, rules)
    hands = [held, *hidden.deal()]
    passes: list[list[Card]] = []
    if offset and not passing:
        got = [{YOU: received, offset: passed}.get(seat, hands[seat][:PASS_SIZE]) for seat in range(4)]
        passes = [got[(seat + offset) % 4] for seat in range(4)]
        hands = [[*(set(hands[seat]) - set(got[seat])), *passes[seat]] for seat in range(4)]
    scores = _scores(report.scores, rules)
    table = Table(rules, 0, hand_number=number, hands=hands, dealer=(leader - 1) % 4, scores=scores)
    if passing and len(passed) == PASS_SIZE:
        return table.view(YOU), tuple(sorted(passed))
    for card in (*(passed if passing else (card for cards in passes for card in cards)), *plays):
        if reason := why_illegal(table.view(), card):
            raise HeartsError(f"{_deed(table.turn, card, len(table.plays))}: {reason}")
        table.play(card)
    if table.hand_over:
        raise HeartsError("the hand is over; end --plays just before the card that you want advice on")
    if table.turn != YOU:
        whose = f"{SEATS[table.turn]}'s turn after {card_name(plays[-1])}" if plays else "not your lead"
        raise HeartsError(f"it is {whose}; give --plays up to your own turn")
    return table.view(YOU), ()


def _cards(option: str, text: str, rules: Rules) -> list[Card]:
    try:
        cards = typed_cards(text)
    except InvalidCardError as error:
        raise InvalidCardError(f"--{option}: {error}") from None
    for card in cards:
        if cards.count(card) > 1:
            raise HeartsError(f"--{option} has {card_name(card)} twice")
        if card not in deck(rules):
            raise HeartsError(f"--{option} has {card_name(card)}, which is not in the small deck")
    return cards


def _hand_number(direction: str | None, rules: Rules, *, begun: bool) -> int:
    cycle = PASS_CYCLES[rules.passing]
    if direction is None:
        return 3 if cycle == 0 or (begun and cycle == 4) else 0
    number = _HAND_NUMBERS[one_of("--pass", direction, _HAND_NUMBERS)]
    if number not in (range(cycle) if cycle else [3]):
        raise HeartsError(f"--pass {direction.strip()} never happens with the rule passing={rules.passing}")
    return number


def _check_pass(
    hand: list[Card], passed: list[Card], received: list[Card], rules: Rules, *, offset: int, begun: bool
) -> None:
    if len(hand) != (size := len(deck(rules)) // 4):
        raise HeartsError(f"--hand has {len(hand)} cards; give all {size} as dealt, with those since played")
    if not offset and (passed or received):
        raise HeartsError(f"{card_name([*passed, *received][0])} cannot change hands when there is no pass")
    for card in passed:
        if card not in hand:
            raise HeartsError(f"--passed has {card_name(card)}, which is not in --hand, your cards as dealt")
    for card in received:
        if card in hand:
            raise HeartsError(f"--received has {card_name(card)}, which --hand says that you were dealt")
    for option, cards in (("passed", passed), ("received", received)):
        if len(cards) > PASS_SIZE or (offset and (received or begun) and len(cards) < PASS_SIZE):
            raise HeartsError(f"--{option} must have {PASS_SIZE} cards, not {len(cards)}")


def _leader(named: str | None, held: list[Card], plays: list[Card]) -> int:
    """Return who opened: the seat that makes the player's first card, or else the next, the player's."""
    if named is not None:
        return _SEAT_WORDS.index(one_of("--leader", named, _SEAT_WORDS)) % 4
    place = next((place for place, card in enumerate(plays[:4]) if card in held), len(plays))
    if place >= 4:
        first = " ".join(map(card_name, plays[:4]))
        raise HeartsError(f"none of the first trick's cards, {first}, is one of yours")
    return -place % 4


def _follow_plays(hidden: HiddenHands, plays: list[Card], held: list[Card], seat: int, rules: Rules) -> None:
    """Learn from each play what its seat cannot hold."""
    lowest_club = deck(rules)[0]
    if plays and rules.first_lead != "left_of_dealer":
        if plays[0] // 13 != CLUBS or (rules.first_lead == "lowest_club" and plays[0] != lowest_club):
            opening = card_name(lowest_club) if rules.first_lead == "lowest_club" else "a club"
            raise HeartsError(f"--plays begins with {card_name(plays[0])}, but a hand opens with {opening}")
        if (lowest_club in held) != (seat == YOU):
            raise HeartsError(f"{_deed(seat, plays[0], 0)}: whoever holds {card_name(lowest_club)} opens")
        hidden.give(seat, [lowest_club], f"{SEATS[seat]} opened, and so was holding it")
    trick: list[Play] = []
    for index, card in enumerate(plays):
        try:
            if (card in held) != (seat == YOU):
                raise HeartsError("it is your card" if card in held else "you do not hold it")
            if seat != YOU:
                hidden.play(seat, card)
                hidden.bar(seat, *_ruled_out(seat, card, plays[:index], rules))
                hidden.check()
        except HeartsError as error:
            raise HeartsError(f"{_deed(seat, card, index)}: {error}") from None
        trick = [*trick[: index % 4], Play(seat, card)]
        seat = winning_play(tuple(trick)).seat if len(trick) == 4 else (seat + 1) % 4


def _ruled_out(seat: int, card: Card, before: Sequence[Card], rules: Rules) -> tuple[list[Card], str]:
    """Return the cards that a seat would have had to play in place of `card`, and how that showed."""
    cards, place, first_trick = deck(rules), len(before) % 4, len(before) < 4
    hearts = [other for other in cards if other // 13 == HEARTS]
    clean = [other for other in cards if other not in (*hearts, QUEEN)]
    no_points = first_trick and not rules.first_trick_points
    when = f"{SEATS[seat]} played {card_name(card)} to trick {len(before) // 4 + 1}"
    led = before[-place] // 13 if place else None
    suit = [other for other in cards if other // 13 == led]
    if led is None and card in hearts:
        breakers = [*hearts, QUEEN] if rules.breaking == "hearts_or_queen" else hearts
        if first_trick or not (rules.breaking == "none" or set(before) & set(breakers)):
            forced = [QUEEN] * (first_trick or rules.queen_forced)
            return clean + forced, f"{when} with hearts unbroken, and so had no other suit"
    elif no_points and card not in clean:
        allowed = [other for other in suit if other != card] if card in suit else clean + suit
        return allowed, f"{when}, and so had no other choice"
    elif led is not None and card not in suit:
        return suit, f"{when}, and so had no {SUIT_NAMES[led]} left"
    return [], ""


def _deed(seat: int, card: Card, index: int) -> str:
    who = "you" if seat == YOU else SEATS[seat]
    return f"{who} cannot have played {card_name(card)} to trick {index // 4 + 1}"


def _scores(text: str | None, rules: Rules) -> list[int]:
    parts = re.split(r"[\s,;/]+", (text or "0 0 0 0").replace("−", "-").strip("[]() \t\r\n"))
    if len(parts) != 4 or not all(re.fullmatch(r"[+-]?\d{1,4}", part) for part in parts):
        raise HeartsError(
            f"--scores must be four totals, yours first and then clockwise, not {short_repr(text)}"
        )
    scores = [int(part) for part in parts]
    tied = rules.ties == "play_on" and scores.count(min(scores)) > 1
    if max(scores) >= rules.target + (rules.end == "exceed") and not tied:
        raise HeartsError(f"--scores has {max(scores)}, so a game to {rules.target} is already over")
    return scores
