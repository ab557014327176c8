"""Lists of cards, in the ways that players write them."""

import contextlib
import itertools
import re

from hearts_env import InvalidCardError, parse_card
from hearts_env.cards import SUIT_LETTERS, Card
from hearts_env.checks import short_repr

MAX_CHARACTERS = 2000
_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_WORDS = (
    dict(zip(_RANK_WORDS.upper().split(), "23456789TJQKA", strict=True))
    | {suit + plural: suit[0] for suit in ("CLUB", "DIAMOND", "HEART", "SPADE") for plural in ("", "S")}
    | dict.fromkeys(("OF", "THE", "AND", "VOID", "NONE"), "")
)
_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", SUIT_LETTERS * 2, "\ufe0e\ufe0f\ufeff")
_BETWEEN = r"[\s,;:|/.()\[\]'\"–—-]+"


def typed_cards(text: str) -> list[Card]:
    """Read cards one by one, in words, grouped by suit, or as a PBN hand. Their order is kept.

    >>> forms = ("QS 10h, 2h", "qsth2h", "queen of spades, ten and two of hearts", "♠Q ♥10 2", "Q.T2..")
    >>> {tuple(typed_cards(form)) for form in forms}
    {(49, 34, 26)}
    """
    if len(text) > MAX_CHARACTERS:
        raise InvalidCardError(f"a list of cards may have at most {MAX_CHARACTERS:,} characters")
    tidy = re.sub("[A-Z]+", lambda word: _WORDS.get(word[0], word[0]), text.upper())
    tidy = tidy.translate(_SIGNS).replace("10", "T").strip()
    if re.fullmatch(r"[2-9TJQKA-]*(\.[2-9TJQKA-]*){3}", tidy):
        tidy = " ".join(suit + ranks for suit, ranks in zip("SHDC", tidy.split("."), strict=True))
    words = [word for word in re.split(_BETWEEN, tidy) if word]
    with contextlib.suppress(InvalidCardError):
        return [parse_card(word) for word in words]
    for word in words:
        if not re.fullmatch("[2-9TJQKACDHS]+", word):
            typed = next((piece for piece in text.split() if word in piece.upper()), word)
            raise InvalidCardError(f"{short_repr(typed)} is not a card; give a rank and a suit, such as QS")
    return _grouped("".join(words), text)


def _grouped(signs: str, text: str) -> list[Card]:
    """Give each run of ranks its suit: the one before it if a suit comes first, or else the one after."""
    runs = ["".join(run) for _, run in itertools.groupby(signs, key=SUIT_LETTERS.__contains__)]
    if signs[0] in SUIT_LETTERS:  # a suit with no ranks after it is a void
        groups = [(ranks, suits[-1]) for suits, ranks in zip(runs[::2], runs[1::2], strict=False)]
    else:
        groups = list(itertools.zip_longest(runs[::2], runs[1::2], fillvalue=""))
    for ranks, suit in groups:
        if len(suit) != 1:
            raise InvalidCardError(
                f"cannot tell the suit of {ranks[-1].replace('T', '10')} in {short_repr(text)}; "
                "write each card as a rank and a suit, such as QS"
            )
    return [parse_card(rank + suit) for ranks, suit in groups for rank in ranks]
