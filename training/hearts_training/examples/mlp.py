"""A multi-layer perceptron on the raw observation."""

from torch import Tensor, nn

from hearts_env import OBSERVATION_SIZE


class Mlp(nn.Module):
    def __init__(self, width: int = 256, depth: int = 2) -> None:
        super().__init__()
        self.layers = nn.Sequential()
        for inputs in [OBSERVATION_SIZE, *[width] * (depth - 1)]:
            self.layers.extend([nn.Linear(inputs, width), nn.ReLU()])
        self.logits = nn.Linear(width, 52)

    def forward(self, observation: Tensor) -> Tensor:
        logits: Tensor = self.logits(self.layers(observation))  # (B, 52)
        return logits
