"""A transformer with one token for each of the 52 cards."""

import torch
from torch import Tensor, nn

from hearts_env import OBSERVATION_LAYOUT as PART
from hearts_env import OBSERVATION_SIZE

BY_CARD = PART["trick"].stop  # the observation opens with nine parts of one number a card


class Transformer(nn.Module):
    higher: Tensor

    def __init__(self, width: int = 32, depth: int = 1, heads: int = 2, dropout: float = 0.0) -> None:
        super().__init__()
        card = torch.arange(52)
        higher = (card[:, None] > card) & (card[:, None] // 13 == card // 13)
        self.register_buffer("higher", higher.float())  # [a, b]: card a beats card b
        self.identity = nn.Parameter(0.1 * torch.randn(52, width))
        self.read_card = nn.Linear(9 + 6, width)
        self.read_table = nn.Linear(OBSERVATION_SIZE - BY_CARD, width)
        self.layers = nn.Sequential(
            *(
                nn.TransformerEncoderLayer(
                    width, heads, 2 * width, dropout, batch_first=True, norm_first=True
                )
                for _ in range(depth)
            )
        )
        self.logit = nn.Linear(width, 1)

    def forward(self, observation: Tensor) -> Tensor:
        planes = observation[:, :BY_CARD].reshape(-1, 9, 52)
        hand, trick = observation[:, PART["hand"]], observation[:, PART["trick"]]
        unseen = 1 - hand - planes[:, 3:7].sum(1)
        # Features of one's own are torch code, and so export with the network.
        groups = torch.stack([hand / 4, unseen / 4, trick], 1)
        counts = [groups @ self.higher, groups @ self.higher.T]  # above and below each card, in its suit
        cards = torch.cat([planes, *counts], 1).transpose(1, 2)  # (B, 52, 15)
        tokens = self.read_card(cards) + self.identity + self.read_table(observation[:, BY_CARD:])[:, None]
        logits: Tensor = self.logit(self.layers(tokens)).squeeze(2)  # (B, 52)
        return logits
