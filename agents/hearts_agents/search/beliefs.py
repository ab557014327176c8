"""How the hidden cards probably lie, judged from how the others have passed and played."""

import functools
import math
from typing import NamedTuple

import numpy as np

from hearts_agents import registry
from hearts_agents.networks.encodings import SUITS_V1, Encoded, blank
from hearts_agents.networks.onnx_model import BELIEFS_PREFIX, ENCODING_KEY, OnnxFile
from hearts_agents.search import belief_features
from hearts_agents.search.dealing import LENGTH_ODDS, Weights
from hearts_env import FileError
from hearts_env.cards import from_bitboard
from hearts_env.checks import short_repr
from hearts_env.engine import layout as at

BELIEF_WIDTHS = SUITS_V1.widths._replace(card=belief_features.BELIEF_FEATURES)

# Both have the same inputs, and rows of three scores: one for each hidden card, by seat. In the second,
# the logarithms of `LENGTH_ODDS` follow, and all are fitted together to the whole deal.
_CARDS_ONLY, ENCODING = "clues-v1", "clues-v2"
_LENGTH_ROWS = math.prod(LENGTH_ODDS) // 3
_SLACK = 0.02  # added to the first's chances, so that no odd play can rule a deal out
MAX_SCORE = 6.0  # bounds the second's scores, so that a deal's odds neither overflow nor vanish


class Odds(NamedTuple):
    cards: Weights  # by other seat, from the viewer's left, and card
    lengths: Weights | None = None


EVEN_ODDS = Odds(np.ones((3, 52)))


class Beliefs(OnnxFile):
    def __init__(self, data: bytes, label: str) -> None:
        super().__init__(data, label)
        self._encoding = self.metadata.get(ENCODING_KEY, "")
        if not self._encoding.startswith(BELIEFS_PREFIX):
            raise FileError(f"{label} is not a belief network")
        if self._encoding not in (_CARDS_ONLY, ENCODING):
            found = short_repr(self._encoding)
            raise FileError(f"{label} has encoding {found}, which needs a newer release of hearts-env")

    def odds(self, view: at.Row) -> Odds:
        """Return the odds for the view of a seat to act. During the pass they are even."""
        cards, hidden = np.ones((3, 52)), from_bitboard(unseen_cards(view[None])[0])
        if view[at.PHASE] != at.PLAYING or not hidden:
            return EVEN_ODDS
        if self._encoding == _CARDS_ONLY:
            logits = self._scores(view, len(hidden))
            chances = np.exp(logits - logits.max(axis=1, keepdims=True))
            cards[:, hidden] = chances.T / chances.sum(axis=1) + _SLACK
            return Odds(cards)
        odds = np.exp(self._scores(view, len(hidden) + _LENGTH_ROWS).clip(-MAX_SCORE, MAX_SCORE), dtype=float)
        cards[:, hidden] = odds[: len(hidden)].T
        return Odds(cards, odds[len(hidden) :].reshape(LENGTH_ODDS))

    def _scores(self, view: at.Row, rows: int) -> at.Floats:
        scores = self._run("scores", encode_belief_features(view[None])._asdict(), (rows, 3))
        if not np.isfinite(scores).all():
            raise FileError(f"{self._label} gave a card a score that is not a finite number")
        return scores


@functools.cache
def shipped_beliefs(expert: str) -> Beliefs:
    """Return the belief network of a level or release that searches."""
    return Beliefs.read(registry.weights_path(str(registry.RELEASES[expert].beliefs)))


def encode_belief_features(rows: at.Rows, *, padded: bool = False) -> Encoded:
    """Encode views of seats to play for the belief network: the cards are those that they cannot see."""
    encoded = blank(unseen_cards(rows), BELIEF_WIDTHS, padded)
    belief_features.encode_belief_features(
        rows, *encoded, np.empty(at.ROW_SIZE, np.int64), np.empty(4, np.int64)
    )
    return encoded


def unseen_cards(rows: at.Rows) -> at.Ints:
    deck = np.where(rows[:, at.OPTIONS] & at.SMALL_DECK, at.SMALL_CARDS, at.CLASSIC_CARDS)
    own: at.Ints = rows[np.arange(len(rows)), at.HAND + rows[:, at.TURN]]
    return np.asarray(deck & ~(own | rows[:, at.GONE]))
