"""Our PPO beside sb3-contrib's MaskablePPO: the same perceptron, time and cores, and then a match.

MaskablePPO has the settings of examples/train_maskable_ppo.py. It cannot play itself, so it trains against
each opponent in turn, and every policy that results meets ours.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import gymnasium
import torch
from measuring import machine, print_table, rounded
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import hearts_agents
import hearts_training
from hearts_agents.arena.cores import usable_cores

sys.path.append(str(Path(__file__).parents[1] / "examples"))
from common import export


def train_theirs(opponents: str, seconds: float, path: Path) -> float:
    """Return its steps a second. Those include forced cards, which our count leaves out."""

    def make_env() -> gymnasium.Env:
        env = gymnasium.make("hearts_agents:Hearts-v0", opponents=opponents, dense=True, illegal="raise")
        space = env.observation_space["observation"]
        return gymnasium.wrappers.TransformObservation(env, lambda seen: seen["observation"], space)

    torch.set_num_threads(usable_cores())
    model = MaskablePPO(
        "MlpPolicy",
        make_vec_env(make_env, n_envs=64),
        policy_kwargs={"net_arch": {"pi": [256, 256], "vf": [128, 128]}, "activation_fn": torch.nn.ReLU},
        **{"n_steps": 32, "batch_size": 512, "n_epochs": 3, "learning_rate": 2e-3},
        **{"gamma": 0.9, "gae_lambda": 0.8, "seed": 0, "device": "cpu"},
    )
    model.learn(1)  # loads the kernels
    started = time.monotonic()
    model.learn(10**12, callback=lambda *_: time.monotonic() < started + seconds)
    rate = model.num_timesteps / (time.monotonic() - started)
    export(torch.nn.Sequential(model.policy.mlp_extractor.policy_net, model.policy.action_net), path)
    return rate


def train_ours(seconds: float, folder: Path) -> float:
    overrides = {"train.minutes": seconds / 60, "train.processes": usable_cores(), "train.device": "cpu"}
    decisions = hands = 0
    for row in hearts_training.train("mlp", folder, overrides=overrides | {"eval.times": 0}).metrics():
        decisions, hands = decisions + (row["hands"] - hands) * row["charts/decisions_per_hand"], row["hands"]
    return decisions / row["seconds"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opponents", nargs="*", default=["random", "heuristic"])
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--deals", type=int, default=10_000)
    options = parser.parse_args()

    print(machine("torch", "sb3-contrib"))
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "ours"), Path(folder, "theirs.onnx")
        our_rate, rows = train_ours(options.seconds, ours), []
        for opponents in options.opponents:
            rate = train_theirs(opponents, options.seconds, theirs)
            result = hearts_agents.evaluate(ours, theirs, deals=options.deals)
            margin = f"{result.margin:+.2f} ± {result.ci95:.2f}"
            rows.append(
                [f"`{opponents}`", rounded(rate), rounded(our_rate), f"{our_rate / rate:.1f}×", margin]
            )
    print_table(["it trains against", "its decisions a second", "ours", "ratio", "our margin over it"], rows)


if __name__ == "__main__":
    main()
