"""Who probably holds each hidden card, judged from how the others have passed and played."""

import functools
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearts_agents import registry
from hearts_agents.networks.encodings import SUITS_V1, Encoded, blank
from hearts_agents.networks.onnx_model import (
    BELIEFS_PREFIX,
    ENCODING_KEY,
    MAX_MODEL_BYTES,
    open_session,
    run_session,
)
from hearts_agents.search import belief_features
from hearts_env import FileError
from hearts_env.cards import from_bitboard
from hearts_env.checks import short_repr
from hearts_env.engine import layout as at
from hearts_env.files import read_bytes

BELIEF_WIDTHS = SUITS_V1.widths._replace(card=belief_features.BELIEF_FEATURES)
_SLACK = 0.02  # added to every chance, so that no odd play can rule a deal out


class Beliefs:
    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self._session = open_session(read_bytes(path, MAX_MODEL_BYTES), str(path))
        encoding = self._session.get_modelmeta().custom_metadata_map.get(ENCODING_KEY, "")
        if not encoding.startswith(BELIEFS_PREFIX):
            raise FileError(f"{path} is not a belief network")
        if encoding != belief_features.ENCODING:
            raise FileError(
                f"{path} has encoding {short_repr(encoding)}, which needs a newer release of hearts-env"
            )

    def __reduce__(self) -> tuple[Any, ...]:
        return Beliefs, (self._path,)

    def odds(self, view: at.Row) -> NDArray[np.float64]:
        """Return weights by (seat, card), for the view of a seat to act. During the pass they are all 1."""
        odds, rows = np.ones((4, 52)), view[None]
        hidden = from_bitboard(unseen_cards(rows)[0])
        if view[at.PHASE] == at.PLAYING and hidden:
            inputs = encode_belief_features(rows)._asdict()
            logits = run_session(self._session, str(self._path), "scores", inputs, (len(hidden), 3))
            if not np.isfinite(logits).all():
                raise FileError(f"{self._path} gave a card a score that is not a finite number")
            chances = np.exp(logits - logits.max(axis=1, keepdims=True))
            others = (view[at.TURN] + np.arange(1, 4)) % 4
            odds[np.ix_(others, hidden)] = chances.T / chances.sum(axis=1) + _SLACK
        return odds


@functools.cache
def shipped_beliefs(expert: str) -> Beliefs:
    """Return the belief network of a level or release that searches."""
    return Beliefs(registry.weights_path(str(registry.RELEASES[expert].beliefs)))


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
