"""Finds the card that a wordy answer chooses, among all those that it mentions."""

import enum
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from hearts_env.cards import Card, parse_card

MAX_CHARACTERS = 20_000  # of an answer's end; reasoning may run to any length before that

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_RANKS = dict(zip(_RANK_WORDS.split(), "23456789TJQKA", strict=True)) | {"deuce": "2"}
_SIGNS = str.maketrans("♧♢♡♤’", "♣♦♥♠'", '\ufe0e\ufe0f`$"“”')  # noqa: RUF001
_LATEX_SUITS = {"club": "♣", "diamond": "♦", "heart": "♥", "spade": "♠"}
_RANK, _RANK_WORD, _SUIT_WORD = "10|[2-9TJQKA]", "|".join(_RANKS), "club|diamond|heart|spade"
_CARD = re.compile(
    r"(?<![^\W_])(?:"
    rf"(?P<rank1>{_RANK_WORD}|{_RANK})[ -]of[ -](?P<suit1>(?:{_SUIT_WORD})s?|[♣♦♥♠])"
    rf"|(?P<rank2>{_RANK_WORD}|{_RANK})(?P<suit2>[♣♦♥♠])"
    rf"|(?P<rank3>{_RANK_WORD}|(?-i:{_RANK})) (?P<suit3>[♣♦♥♠](?!{_RANK})|(?:{_SUIT_WORD})s(?=[ *]*$))"
    rf"|(?P<suit4>[♣♦♥♠])(?P<rank4>{_RANK})"
    rf"|(?P<suit5>{_SUIT_WORD}) (?P<rank5>{_RANK_WORD}|(?-i:{_RANK}))"
    rf"|(?P<rank6>{_RANK})(?P<suit6>[CDHS])"
    r")(?![^\W_])",
    re.IGNORECASE | re.ASCII,
)
_ALSO_WORDS = ("as", "ah", "ad", "th")  # which are cards only in capitals, or as the whole answer

# What may stand between the cards of one list, and what ends a clause.
_LISTING = re.compile(r"(?:[\s,/&*'•-]|\b(?:and|or|the|my)\b|\d[.)])*")
_CLAUSE_END = re.compile(r"[.!?;,\n(—–]| - |\b(?:but|because|since|and|while|so that|to (?=avoid|keep))\b")

# These are matched against the words before a card, once articles and emphasis are gone.
_FILLER = re.compile(r"[*_#>'\[\]{}]|\b(?:the|my|a|an|with|just|simply|definitely|now|legal|lone)\b")
_VERB = r"(?:play|choose|chose|pick|select|lead|discard|pass|throw|dump|follow|duck|go|prefer|rid of)(?:ing)?"
_LABELLED = re.compile(
    r"(?:\b(?:answer|choice|decision)(?: is| would be| will be|\s*[:=])|\bfinal \w+\s*:"
    r"|^(?:chosen |best )?(?:card|move|play|action)\s*[:=]|\\boxed|<answer)[\s:]*$"
)
_CHOSEN = re.compile(
    rf"(?:(?:^|\b(?:i|im|ill|id|we|well|lets|you should|so|therefore|best to|is to)\b[\w ]*?)\b{_VERB}"
    r"(?: (?:it|is|for|off|away|low|card|suit|safe|under|would be|will be|this))*"
    r"|\b(?:card|move|play|option|lead)(?: to \w+)?(?: here)? (?:is|would be)|^(?:so|therefore|thus)"
    r"|\b(?:recommend|suggest)(?: \w+ing)?)[\s:]*$"
)
_REFUSED = re.compile(
    r"\b(?:not|no|never|cannot|(?:ca|do|wo|would|should|must)nt|avoid\w*|instead of|than|over|without"
    r"|keep\w*|sav(?:e|ing)|hold(?:ing)? (?:on\w*|back))\b(?: (?!i\b|ill\b|so\b)\w+){0,4}$"
)
_SUPPOSED = re.compile(r"\b(?:if|unless|could|might|may|can|whether|later|next|then|when)\b")

# And these against the words after it.
_PRAISED = re.compile(
    r"(?:is|would be|seems|looks)(?: \w+){0,2} (?:best|better|safest|choice|pick|answer)\b|it is$"
)
_DISMISSED = re.compile(
    r"(?:is|would be|seems|looks) (?:not|too|bad|illegal|risky|dangerous|worse|wrong|mistake)\b|isnt"
    r"|later\b|next\b"
)


class _Weight(enum.IntEnum):
    """How plainly some cards are given as the answer."""

    REFUSED = 0
    MENTIONED = 1
    BOLD = 2
    CHOSEN = 3  # "I'd play Q♠", "Q♠ is best", or the card by itself at the start or the end
    LABELLED = 4  # "Answer: Q♠"


class _Mention(NamedTuple):
    cards: list[Card]  # several if they are listed together
    start: int
    end: int


def chosen_card(answer: str, legal: Collection[Card], *, passing: bool = False) -> Card | None:
    """Return the card that the answer chooses, or None if that is illegal or there is no telling.

    The plainest statement counts, and of several the last. Of a whole pass, the first legal card does.

    >>> chosen_card("I'd play the queen of spades, not the 2♣.", [0, 49])
    49
    """
    text = _tidy(answer)
    weighed = [(_weight(text, mention), mention.cards) for mention in _mentions(text)]
    weighed = [(weight, cards) for weight, cards in weighed if len(cards) <= (3 if passing else 1)]
    top = max((weight for weight, _ in weighed), default=_Weight.REFUSED)
    if top == _Weight.REFUSED:
        return None
    plainest = [[card for card in cards if card in legal] for weight, cards in weighed if weight == top]
    if top >= _Weight.CHOSEN:
        return next(iter(plainest[-1]), None)
    candidates = {cards[0] for cards in plainest if cards}
    return candidates.pop() if len(candidates) == 1 else None


def _tidy(answer: str) -> str:
    """Drop a reasoning model's thoughts, even if they never end, and spell suits one way."""
    text = answer.rpartition("</think>")[2].partition("<think>")[0][-MAX_CHARACTERS:].translate(_SIGNS)
    text = re.sub(r"\\(?:text|mathrm|mathbf|textbf)\{([^{}]*)\}", r"\1", text)
    text = re.sub(rf" ?\\({_SUIT_WORD})suit", lambda suit: _LATEX_SUITS[suit[1]], text)
    text = re.sub(r"[^\S\n]+", " ", text).strip()
    return re.sub(r"(?<=[♣♦♥♠])(?=(?:10|[2-9TJQKA])[♣♦♥♠])", " ", text)


def _mentions(text: str) -> Iterator[_Mention]:
    last: _Mention | None = None
    for found in _CARD.finditer(text):
        is_word = found[0].lower() in _ALSO_WORDS and not found[0].isupper()
        if is_word and re.sub(r"^.*:|[\s.*]", "", text[-200:]) != found[0]:
            continue
        parts = {name[:4]: part.lower() for name, part in found.groupdict().items() if part}
        suit = parts["suit"][0].upper()
        card = parse_card(_RANKS.get(parts["rank"], parts["rank"]) + suit)
        if last and _continues_list(text[last.end : found.start()].lower(), text[found.end() :][:9]):
            last = _Mention(list(dict.fromkeys([*last.cards, card])), last.start, found.end())
            continue
        if last:
            yield last
        last = _Mention([card], *found.span())
    if last:
        yield last


def _continues_list(between: str, after: str) -> bool:
    if between == ", the " and re.match(r" (?!and|or)\w", after):  # "Left led the 3♦, the Q♠ goes"
        return False
    return "\n\n" not in between and bool(_LISTING.fullmatch(between))


def _weight(text: str, mention: _Mention) -> _Weight:
    earlier, later = text[: mention.start][-300:].lower(), text[mention.end :][:300].lower()
    lead_in = re.sub(r"(:[*_]*)\s*\n[\s*>-]*(?:1[.)] )?[*]*$", r"\1 ", earlier)  # a label on the line above
    before, after = _bare(_CLAUSE_END.split(lead_in)[-1]), _bare(_CLAUSE_END.split(later)[0])
    if _LABELLED.search(before):
        return _Weight.LABELLED
    if _REFUSED.search(before) or _DISMISSED.match(after):
        return _Weight.REFUSED
    if _SUPPOSED.search(before) or later.lstrip("*").startswith("?"):
        return _Weight.MENTIONED
    opens = not re.search(r"[^\W\d]", _bare(earlier)) and not after
    closes = not before and not re.search(r"\w", later) and not earlier.rstrip().endswith("(")
    if opens or closes or _CHOSEN.search(before) or _PRAISED.match(after):
        return _Weight.CHOSEN
    return _Weight.BOLD if earlier.endswith("**") or later.startswith("**") else _Weight.MENTIONED


def _bare(words: str) -> str:
    return " ".join(_FILLER.sub("", words).split())
