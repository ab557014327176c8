"""Who probably holds each hidden card, judged from how the others have passed and played."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hearts_agents.encoding import encode_clues, unseen_cards
from hearts_agents.onnx_model import MAX_MODEL_BYTES, open_session
from hearts_env.cards import from_bitboard
from hearts_env.files import read_bytes
from hearts_env.kernels import layout as at

_SLACK = 0.02  # added to every chance, so that no odd play can rule a deal out


class Beliefs:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._session = open_session(read_bytes(path, MAX_MODEL_BYTES), str(path))

    def __reduce__(self) -> tuple[Any, ...]:
        return Beliefs, (self._path,)

    def odds(self, view: at.Row) -> NDArray[np.float64]:
        """Return weights by (seat, card), for the view of a seat to act. During the pass they are all 1."""
        odds, rows = np.ones((4, 52)), view[None]
        hidden = from_bitboard(unseen_cards(rows)[0])
        if view[at.PHASE] == at.PLAYING and hidden:
            [logits] = self._session.run(None, encode_clues(rows)._asdict())  # (hidden cards, 3)
            chances = np.exp(logits - logits.max(axis=1, keepdims=True))
            others = (view[at.TURN] + np.arange(1, 4)) % 4
            odds[np.ix_(others, hidden)] = chances.T / chances.sum(axis=1) + _SLACK
        return odds
