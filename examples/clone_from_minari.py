"""Behaviour cloning from a Minari dataset, in plain torch.

hearts eval heuristic heuristic --deals 400 --record hands.jsonl
hearts convert hands.jsonl --to minari --out heuristic-v0
python examples/clone_from_minari.py heuristic-v0
"""

import argparse
from pathlib import Path

import minari
import numpy as np
import torch
from common import export

import hearts_agents

parser = argparse.ArgumentParser(description="Clone the play in a Minari dataset of Hearts.")
parser.add_argument("dataset", type=Path, help="the folder that `hearts convert --to minari` wrote")
parser.add_argument("--epochs", type=int, default=10)
parser.add_argument("--out", type=Path, default="clone.onnx", help="the file to write (default %(default)s)")
options = parser.parse_args()
torch.set_num_threads(1)
torch.manual_seed(0)

dataset = minari.load_dataset(str(options.dataset.absolute()))
episodes = list(dataset.iterate_episodes())
actions = torch.tensor(np.concatenate([episode.actions for episode in episodes]))
observations, masks = (  # an episode's last observation has no action
    torch.tensor(np.concatenate([episode.observations[key][:-1] for episode in episodes]))
    for key in ("observation", "action_mask")
)

network = torch.nn.Sequential(torch.nn.Linear(556, 256), torch.nn.ReLU(), torch.nn.Linear(256, 52))
optimiser = torch.optim.AdamW(network.parameters(), lr=2e-3, weight_decay=0.1)
for _ in range(options.epochs):
    for batch in torch.randperm(len(actions)).split(256):
        logits = network(observations[batch]).masked_fill(masks[batch] == 0, -1e9)
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(logits, actions[batch]).backward()
        optimiser.step()

export(network, options.out)
result = hearts_agents.evaluate(
    options.out, "low", deals=2000, seed=1, rules=dataset.env_spec.kwargs["rules"]
)
print(f"Margin over low: {result.margin:+.2f} ± {result.ci95:.2f} on {result.deals:,} deals.")
