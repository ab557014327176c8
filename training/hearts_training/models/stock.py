"""The stock network, which reads features made for Hearts.

Shapes in comments: B positions, C legal cards over all positions.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from hearts_agents.networks.encodings import ENCODINGS, SUITS_V1_FORGETFUL, Widths
from hearts_agents.networks.feature_writer import ONE
from hearts_training.config.schema import NetworkConfig


class StockOutput(NamedTuple):
    scores: Tensor  # (C,)
    trunk: Tensor  # (B, width)


def as_numbers(features: Tensor, dtype: torch.dtype) -> Tensor:
    return features.to(dtype).mul_(1 / ONE)


def _compute_dtype(features: Tensor) -> torch.dtype:
    device = features.device.type
    return torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else torch.float32


def pool_minors(suits: Tensor) -> list[Tensor]:
    """Add clubs to diamonds, so that what is learned of one holds for the other."""
    clubs, diamonds, hearts, spades = suits.unbind(1)
    return [clubs + diamonds, hearts, spades]


def _activation(size: NetworkConfig) -> nn.Module:
    """Many rectified units stop firing early in a run, and most in a long one. Smooth ones recover."""
    return nn.GELU() if size.smooth or size.gated else nn.ReLU(inplace=True)


class Layer(nn.Linear):
    """With a gate, this is GEGLU (Shazeer, 2020)."""

    def __init__(self, inputs: int, outputs: int, size: NetworkConfig) -> None:
        super().__init__(inputs, outputs)
        self.activate, self.gate = _activation(size), nn.Linear(inputs, outputs) if size.gated else None
        if self.gate:
            self.gate.bias.data += 1

    def forward(self, inputs: Tensor) -> Tensor:
        units: Tensor = self.activate(super().forward(inputs))
        return units * self.gate(inputs) if self.gate else units


class Block(nn.Module):
    def __init__(self, size: NetworkConfig) -> None:
        super().__init__()
        self.inner = Layer(size.width, size.width, size)
        self.outer = nn.Linear(size.width, size.width)
        self.outer.weight.data *= 0.3

    def forward(self, trunk: Tensor) -> Tensor:
        change: Tensor = self.outer(self.inner(trunk))
        return trunk + change


class StockNetwork(nn.Module):
    """Reads each suit with shared weights, thinks about the whole table, and scores each legal card."""

    def __init__(self, size: NetworkConfig, inputs: Widths | None = None, outputs: int = 1) -> None:
        super().__init__()
        self.encoding = ENCODINGS[size.encoding] if size.memory else SUITS_V1_FORGETFUL
        if size.card_identity:
            self.encoding = self.encoding.with_card_identity()
        inputs = inputs or self.encoding.widths
        self._activate = _activation(size)
        self.read_suit = Layer(inputs.suit, size.suit_width, size)
        self.read_table = nn.Linear(3 * size.suit_width + inputs.table, size.width)
        self.blocks = nn.Sequential(*(Block(size) for _ in range(size.depth)))
        self.plan_for_kind = nn.Linear(size.width, 3 * size.card_width)
        self.plan_for_suit = nn.Linear(size.suit_width, size.card_width, bias=False)
        self.read_card = nn.Linear(inputs.card, size.card_width, bias=False)
        self.weigh_card = Layer(size.card_width, size.card_width, size)
        self.score_card = nn.Linear(size.card_width, outputs, bias=False)
        self.score_card.weight.data *= 0.1

    def forward(self, tables: Tensor, suits: Tensor, cards: Tensor, owners: Tensor) -> Tensor:
        return self.forward_with_trunk(tables, suits, cards, owners).scores

    def forward_with_trunk(self, tables: Tensor, suits: Tensor, cards: Tensor, owners: Tensor) -> StockOutput:
        _, trunk, plans = self._plan(tables, suits)
        return StockOutput(self._score(cards, owners, plans).squeeze(1), trunk)

    def _plan(self, tables: Tensor, suits: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return what was read of each suit, the trunk, and a plan for each suit."""
        dtype = _compute_dtype(tables)
        suits = self.read_suit(as_numbers(suits, dtype))  # (B, 4, suit_width)
        trunk = self.read_table(torch.cat([*pool_minors(suits), as_numbers(tables, dtype)], 1))
        trunk = self.blocks(self._activate(trunk))  # (B, width)
        minors, hearts, spades = self.plan_for_kind(trunk).unflatten(1, (3, -1)).unbind(1)
        return suits, trunk, self.plan_for_suit(suits) + torch.stack([minors, minors, hearts, spades], 1)

    def _score(self, cards: Tensor, owners: Tensor, plans: Tensor) -> Tensor:
        cards = self.read_card(as_numbers(cards, _compute_dtype(cards)))
        cards = self.weigh_card(self._activate(cards + plans.flatten(0, 1).index_select(0, owners)))
        scores: Tensor = self.score_card(cards)  # (C, outputs)
        return scores.float()
