"""Self-play on bare `Tables`, with no trainer: REINFORCE, with one network at all four seats."""

import numpy as np
import torch
from common import command_line, export_and_evaluate
from torch import nn

from hearts_env import OBSERVATION_SIZE, Tables

HANDS = 128  # in each batch
ENTROPY = 0.2  # in points


def train(cards_to_play: int, seed: int) -> nn.Module:
    network = nn.Sequential(nn.Linear(OBSERVATION_SIZE, 128), nn.ReLU(), nn.Linear(128, 52))
    optimiser, tables = torch.optim.Adam(network.parameters(), 3e-3), Tables(HANDS, seed=seed)
    while cards_to_play > 0:
        tables.restart()
        steps, payoffs = [], np.zeros((HANDS, 4), np.float32)
        while len(which := tables.unfinished()):
            seen, seats = tables.views(which).observe(), tables.turn[which]
            logits = network(torch.from_numpy(seen["observation"]))
            policy = torch.distributions.Categorical(
                logits=logits.masked_fill(torch.from_numpy(seen["action_mask"] == 0), -1e9)
            )
            cards = policy.sample()
            steps.append((which, seats, policy.log_prob(cards), policy.entropy()))
            cards_to_play -= len(which)
            payoffs[which] += tables.step(cards.numpy(), which)[0]
        # Those are the mean score minus the seat's. For others, read tables.points or tables.taken.
        gains = [
            torch.from_numpy(payoffs[which, seats]) * log_prob + ENTROPY * entropy
            for which, seats, log_prob, entropy in steps
        ]
        optimiser.zero_grad()
        (-torch.cat(gains).mean()).backward()
        optimiser.step()
    return network


if __name__ == "__main__":
    options = command_line(__doc__, 3_000_000, "tables.onnx")
    export_and_evaluate(train(options.steps, options.seed), options.out)
