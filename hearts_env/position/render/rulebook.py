"""The rules in force, as headed paragraphs."""

from hearts_env.options import CARD_VALUES
from hearts_env.rules import Rules

Paragraphs = list[tuple[str, str]]

_PASSING = {
    "left_right_across_hold": "Before play, everybody passes three cards: to the left in the first hand, "
    "then to the right, then across. The fourth hand has no pass, and the cycle starts again.",
    "left_right_across": "Before play, everybody passes three cards: to the left in the first hand, "
    "then to the right, then across, and so on.",
    "left": "Before each hand, everybody passes three cards to the left.",
    "none": "Nobody passes. You play the cards that you are dealt.",
}
_FIRST_LEAD = {
    "lowest_club": "Whoever holds {club} leads it.",
    "any_club": "Whoever holds {club} leads a club of their choice.",
    "left_of_dealer": "The seat on the dealer's left leads, but not a heart.",
}
_BREAKING = {
    "hearts": "You may not lead a heart until one has been played, unless you hold nothing else.",
    "hearts_or_queen": "You may not lead a heart until a heart or Q♠ has been played, "
    "unless you hold nothing else.",
    "none": "Hearts may be led at any time after the first trick.",
}
_MOON = {
    "add": "Take every heart and Q♠, and you score none of them: each other seat scores {bonus}.",
    "subtract": "Take every heart and Q♠, and you score none of them: {bonus} comes off your total.",
    "conditional": "Take every heart and Q♠, and you score none of them: each other seat scores {bonus}. "
    "If that would end the game with you losing, {bonus} comes off your total instead.",
    "none": "There is no moon. Taking every point card just scores them all.",
}


def rules_in_force(rules: Rules) -> Paragraphs:
    small, values = rules.deck == "small", CARD_VALUES[rules.deck]
    deck = "The deck runs from 8 to ace, so each seat gets 7 cards." if small else "Each seat gets 13 cards."
    points = f"Each heart in your tricks scores 1, and Q♠ scores {values.queen}."
    if rules.jack_of_diamonds:
        points += f" J♦ takes {-values.jack} off."
    if rules.no_trick_bonus:
        unless = "" if rules.moon == "none" else ", unless somebody shoots the moon"
        points += f" Taking no trick at all scores {values.no_trick}{unless}."
    opening = _FIRST_LEAD[rules.first_lead].format(club="8♣" if small else "2♣")
    if rules.first_trick_points:
        opening += " Hearts and Q♠ may be played to this trick."
    else:
        opening += " No heart or Q♠ may be played to this trick, unless you have no other choice."
    breaking = _BREAKING[rules.breaking]
    if rules.breaking != "none":
        choice = "must lead Q♠" if rules.queen_forced else "may lead any of them"
        breaking += f" With only Q♠ and unbroken hearts, you {choice}."
    end = "reaches" if rules.end == "reach" else "goes over"
    tie = "brings another hand" if rules.ties == "play_on" else "is a shared win"
    return [
        ("The aim", f"Take as few points as you can. {points}"),
        ("The deal", f"{deck} {_PASSING[rules.passing]}"),
        (
            "A trick",
            "Play goes clockwise, a card each. Follow the suit led if you can; if not, play anything. "
            "The highest card of the suit led takes the trick and leads the next. Aces are high.",
        ),
        ("The first trick", opening),
        ("Leading hearts", breaking),
        ("Shooting the moon", _MOON[rules.moon].format(bonus=values.moon)),
        ("The end", f"When a total {end} {rules.target}, the lowest total wins. A tie for lowest {tie}."),
    ]
