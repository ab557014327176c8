"""The belief network: a stock policy that scores the hidden cards, and also the suits' lengths."""

import math

import torch
from torch import Tensor, nn

from hearts_agents.search.beliefs import BELIEF_WIDTHS, MAX_SCORE
from hearts_agents.search.dealing import LENGTH_ODDS
from hearts_training.config.schema import NetworkConfig
from hearts_training.models.stock import Layer, StockNetwork


class BeliefNetwork(StockNetwork):
    def __init__(self, size: NetworkConfig) -> None:
        super().__init__(size, BELIEF_WIDTHS, outputs=3)
        self.weigh_suit = Layer(size.suit_width + size.card_width, size.suit_width, size)
        self.score_lengths = nn.Linear(size.suit_width, math.prod(LENGTH_ODDS[1:]))
        self.score_lengths.weight.data *= 0.1

    def forward(self, tables: Tensor, suits: Tensor, cards: Tensor, owners: Tensor) -> Tensor:
        """Return rows of three: the cards' scores, and then the lengths' for each position."""
        suits, _, plans = self._plan(tables, suits)
        lengths = self.score_lengths(self.weigh_suit(torch.cat([suits, plans], 2))).float()
        scores = torch.cat([self._score(cards, owners, plans), lengths.reshape(-1, 3)])
        return MAX_SCORE * torch.tanh(scores / MAX_SCORE)
