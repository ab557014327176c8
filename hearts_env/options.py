"""The table of rule options, and what the cards are worth. The engine and the game's menus both read it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

MAX_TARGET = 1000
MAX_GAME_HANDS = 2000  # under some rules good players' totals fall for ever, so a game is cut here


class CardValues(NamedTuple):
    """Scores under one deck. A heart is 1 in both."""

    queen: int
    jack: int
    moon: int
    no_trick: int


CLASSIC_VALUES = CardValues(queen=13, jack=-10, moon=26, no_trick=-5)
SMALL_VALUES = CardValues(queen=7, jack=-5, moon=13, no_trick=-5)
CARD_VALUES = {"classic": CLASSIC_VALUES, "small": SMALL_VALUES}


class Choice(NamedTuple):
    """A released bit keeps its meaning for good, since observations and policies read it."""

    label: str
    bit: int = 0  # in a table's OPTIONS; 0 for the choice that stands when no other's bit is set


class Option(NamedTuple):
    label: str
    help: str
    choices: Mapping[Any, Choice]  # the default first; empty for a number


def _switch(bit: int) -> dict[bool, Choice]:
    return {False: Choice("Off"), True: Choice("On", bit)}


OPTIONS: Mapping[str, Option] = {
    "deck": Option(
        "Deck",
        f"The small deck runs from 8 to ace: seven cards each, and Q♠ scores {SMALL_VALUES.queen}.",
        {"classic": Choice("Classic"), "small": Choice("Small", 1 << 0)},
    ),
    "passing": Option(
        "Passing",
        "Where three cards go in each hand, in turn. A hold has no pass.",
        {
            "left_right_across_hold": Choice("L, R, across, hold"),
            "left_right_across": Choice("L, R, across"),
            "left": Choice("Always left"),
            "none": Choice("None"),
        },
    ),
    "first_lead": Option(
        "First lead",
        "Who opens the hand, and with what.",
        {
            "lowest_club": Choice("Lowest club"),
            "any_club": Choice("Any club", 1 << 1),
            "left_of_dealer": Choice("Left of dealer", 1 << 2),
        },
    ),
    "breaking": Option(
        "Broken by",
        "What must have been played before a heart may be led.",
        {
            "hearts": Choice("A heart"),
            "hearts_or_queen": Choice("A heart or Q♠", 1 << 3),
            "none": Choice("None", 1 << 4),
        },
    ),
    "queen_forced": Option(
        "Forced Q♠ lead",
        "Whether a leader with only Q♠ and unbroken hearts must lead Q♠.",
        {True: Choice("On", 1 << 5), False: Choice("Off")},
    ),
    "first_trick_points": Option(
        "Trick 1 points", "Whether hearts and Q♠ may be played to the first trick.", _switch(1 << 6)
    ),
    "moon": Option(
        "Moon",
        "What taking every point card does. Conditional adds, unless that loses the game.",
        {
            "add": Choice("Add"),
            "subtract": Choice("Subtract", 1 << 7),
            "conditional": Choice("Conditional", 1 << 8),
            "none": Choice("None", 1 << 9),
        },
    ),
    "jack_of_diamonds": Option(
        "J♦ bonus",
        f"J♦ takes {-CLASSIC_VALUES.jack} off its taker's score, "
        f"or {-SMALL_VALUES.jack} with the small deck.",
        _switch(1 << 10),
    ),
    "no_trick_bonus": Option(
        "No-trick bonus", f"A seat that takes no trick scores {CLASSIC_VALUES.no_trick}.", _switch(1 << 11)
    ),
    "target": Option(
        "Target", f"The total that ends the game. Press Enter to type any from 1 to {MAX_TARGET:,}.", {}
    ),
    "end": Option(
        "Game ends",
        "Whether a total must reach the target or go over it.",
        {"reach": Choice("At the target"), "exceed": Choice("Over the target", 1 << 12)},
    ),
    "ties": Option(
        "A tie to win",
        "What a tie for the lowest total does at the end.",
        {"play_on": Choice("Another hand"), "share": Choice("Shared win", 1 << 13)},
    ),
}

# `passing` has no bits: a table holds the number of hands in its cycle.
PASS_CYCLES = {"left_right_across_hold": 4, "left_right_across": 3, "left": 1, "none": 0}


def option_bit(name: str, value: object) -> int:
    return OPTIONS[name].choices[value].bit
