"""A GRU that reads the plays in order, a trick at a step, beside a layer that reads the rest."""

import torch
from torch import Tensor, nn

from hearts_env import OBSERVATION_LAYOUT as PART
from hearts_env import OBSERVATION_SIZE


class Gru(nn.Module):
    def __init__(self, width: int = 256, memory: int = 48, embedding: int = 8) -> None:
        super().__init__()
        self.embed_play = nn.Embedding(1 + 4 * 52, embedding)  # 0 is a play yet to come
        self.gru = nn.GRU(4 * embedding, memory, batch_first=True)
        self.head = nn.Sequential(
            *(nn.Linear(OBSERVATION_SIZE + memory, width), nn.ReLU()),
            *(nn.Linear(width, width), nn.ReLU()),
            nn.Linear(width, 52),
        )

    def forward(self, observation: Tensor) -> Tensor:
        turn = (52 * observation[:, PART["play_order"]]).round().long()  # by card: from 1, or 0 if unplayed
        played_by = observation[:, PART["played_by"]].reshape(-1, 4, 52)
        play = (played_by * torch.arange(1, 1 + 4 * 52, device=turn.device).view(4, 52)).sum(1).long()
        in_order = play.new_zeros(play.shape[0], 53).scatter(1, turn, play)[:, 1:]  # (B, 52)
        states, _ = self.gru(self.embed_play(in_order).unflatten(1, (13, 4)).flatten(2))  # (B, 13, memory)
        open_trick = (turn.amax(1) // 4).clamp(max=12)
        state = states.gather(1, open_trick.view(-1, 1, 1).expand(-1, 1, states.shape[2])).squeeze(1)
        logits: Tensor = self.head(torch.cat([observation, state], 1))  # (B, 52)
        return logits
