"""Our PPO beside sb3-contrib's MaskablePPO: the same perceptron, time and cores, and then a match.

MaskablePPO has the settings of examples/train_maskable_ppo.py. It cannot play itself, so it trains against
each opponent, and every policy that results meets ours. The trainers take turns of a few seconds, so that a
change in the machine's load reaches all of them.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import gymnasium
import torch
from loky import cpu_count
from measuring import machine, margin, print_table, rounded
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.logger import Logger

import hearts_agents
import hearts_training

sys.path.append(str(Path(__file__).parents[1] / "examples"))
from common import export

TURN_SECONDS = 5


class Peer:
    def __init__(self, opponents: str, cores: int) -> None:
        def make_env() -> gymnasium.Env:
            env = gymnasium.make("hearts_agents:Hearts-v0", opponents=opponents, dense=True, illegal="raise")
            space = env.observation_space["observation"]
            return gymnasium.wrappers.TransformObservation(env, lambda seen: seen["observation"], space)

        self.opponents, self.seconds, self.steps, self.choices = opponents, 0.0, 0, 0
        self.cores = cores
        self.model = MaskablePPO(
            "MlpPolicy",
            make_vec_env(make_env, n_envs=64),
            policy_kwargs={"net_arch": {"pi": [256, 256], "vf": [128, 128]}, "activation_fn": torch.nn.ReLU},
            n_steps=32,
            batch_size=512,
            n_epochs=3,
            learning_rate=2e-3,
            gamma=0.9,
            gae_lambda=0.8,
            seed=0,
            device="cpu",
        )
        self.model.set_logger(Logger(None, []))
        self.model.learn(1)  # loads the kernels

    def train_until(self, seconds: float) -> None:
        threads = torch.get_num_threads()
        torch.set_num_threads(self.cores)
        while self.seconds < seconds:
            started = time.monotonic()
            self.model.learn(1, reset_num_timesteps=False)  # one rollout and its update
            self.seconds += time.monotonic() - started
            legal = self.model.rollout_buffer.action_masks.sum(axis=-1)
            self.steps, self.choices = self.steps + legal.size, self.choices + int((legal > 1).sum())
        torch.set_num_threads(threads)

    def export(self, path: Path) -> Path:
        export(
            torch.nn.Sequential(self.model.policy.mlp_extractor.policy_net, self.model.policy.action_net),
            path,
        )
        return path


def train_all(peers: list[Peer], seconds: float, cores: int, folder: Path) -> float:
    """Return our decisions a second. Our clock stands still while the callback runs."""

    def take_turns(metrics: dict[str, float]) -> None:
        for peer in peers:
            if metrics["seconds"] >= min(peer.seconds + TURN_SECONDS, seconds):
                peer.train_until(metrics["seconds"])

    overrides = {"train.minutes": seconds / 60, "train.processes": cores, "train.device": "cpu"}
    run = hearts_training.train("mlp", folder, overrides=overrides | {"eval.times": 0}, callback=take_turns)
    decisions = hands = 0
    for row in run.metrics():
        decisions, hands = decisions + (row["hands"] - hands) * row["charts/decisions_per_hand"], row["hands"]
    return decisions / row["seconds"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opponents", nargs="*", default=["random", "heuristic"])
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--cores", type=int, default=cpu_count(), help="for each side; all by default")
    parser.add_argument("--deals", type=int, default=10_000)
    options = parser.parse_args()

    print(machine("torch", "sb3-contrib"))
    peers, rows = [Peer(opponents, options.cores) for opponents in options.opponents], []
    with tempfile.TemporaryDirectory() as folder:
        ours = train_all(peers, options.seconds, options.cores, Path(folder, "ours"))
        for peer in peers:
            theirs = peer.export(Path(folder, "theirs.onnx"))
            result = hearts_agents.evaluate(Path(folder, "ours"), theirs, deals=options.deals)
            rates = (
                f"{rounded(n / peer.seconds)} ({ours * peer.seconds / n:.1f}×)"
                for n in (peer.choices, peer.steps)
            )
            rows.append([f"`{peer.opponents}`", *rates, margin(result)])
    print(f"Ours: {rounded(ours)} decisions a second")
    header = [
        "it trains against",
        "its decisions a second (our ratio)",
        "with forced cards",
        "our margin over it",
    ]
    print_table(header, rows)


if __name__ == "__main__":
    main()
