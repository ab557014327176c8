"""The fields of a table, which is one row of int64, and the constants that they hold.

A set of cards is a bitboard: bit `card` is set for each card in it.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from hearts_env import cards
from hearts_env.options import option_bit

Row: TypeAlias = NDArray[np.int64]
Rows: TypeAlias = NDArray[np.int64]
Ints: TypeAlias = NDArray[np.int64]
Bytes: TypeAlias = NDArray[np.int8]
Floats: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]

# One word a seat, at FIELD + seat.
HAND = 0
PASSED = 4
PLAYED = 8
TAKEN = 12
POINTS = 16  # taken so far; the hand's score once it is over

GONE = 20  # every card played, those of the open trick too
LEADS = 21  # cards that opened a trick
DISCARDS = 22  # cards that did not follow suit
DUCKS = 23  # cards that followed suit below the best card
VOIDS = 24  # bit 4 * seat + suit: the seat has shown out
TRICK = 25
BEST_CARD = 26  # these two mean nothing while TRICK is empty
BEST_SEAT = 27
PASS_COUNT = 28
PLAY_COUNT = 29
WINNERS = 30  # one bit a seat
HISTORY = 31  # seven words, a byte a play: 64 * seat + card
HAND_FIELDS = 38  # a new deal clears everything before this

TURN = 38
LEGAL = 39
PHASE = 40
SHOOTER = 41
PASS_OFFSET = 42
DEALER = 43
HAND_NUMBER = 44
TOTAL = 45  # one word a seat
SEED = 49
VIEWER = 50  # set in views only
OPTIONS = 51
PASS_CYCLE = 52  # hands in one cycle of passes; 0 without passing
TARGET = 53
ROW_SIZE = 54

# Values of PHASE.
PASSING, PLAYING, HAND_OVER, GAME_OVER = range(4)

# Bits of OPTIONS.
SMALL_DECK = option_bit("deck", "small")
ANY_CLUB_OPENS = option_bit("first_lead", "any_club")
LEFT_OF_DEALER_OPENS = option_bit("first_lead", "left_of_dealer")
QUEEN_BREAKS = option_bit("breaking", "hearts_or_queen")
NO_BREAKING = option_bit("breaking", "none")
QUEEN_FORCED = option_bit("queen_forced", True)
FIRST_TRICK_POINTS = option_bit("first_trick_points", True)
MOON_SUBTRACTS = option_bit("moon", "subtract")
MOON_CONDITIONAL = option_bit("moon", "conditional")
NO_MOON = option_bit("moon", "none")
JACK_COUNTS = option_bit("jack_of_diamonds", True)
NO_TRICK_BONUS = option_bit("no_trick_bonus", True)
END_EXCEEDS = option_bit("end", "exceed")
TIES_SHARE = option_bit("ties", "share")

NOBODY = -1

CLUBS, DIAMONDS, HEARTS, SPADES = cards.CLUBS, cards.DIAMONDS, cards.HEARTS, cards.SPADES
JACK, QUEEN = cards.JACK, cards.QUEEN
ONE_SUIT = (1 << 13) - 1
ALL_CLUBS = ONE_SUIT << 13 * CLUBS
ALL_TWOS = sum(1 << 13 * suit for suit in range(4))  # times some ranks, it gives them in every suit
ALL_HEARTS = ONE_SUIT << 13 * HEARTS
JACK_BIT, QUEEN_BIT = 1 << JACK, 1 << QUEEN
PENALTY_CARDS = ALL_HEARTS | QUEEN_BIT
CLASSIC_CARDS = (1 << 52) - 1
SMALL_CARDS = sum(1 << card for card in range(52) if card % 13 >= 6)
