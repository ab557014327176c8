"""Train RLlib's PPO on the batched environment against random bots, and export it as a bot."""

import torch
from common import command_line, export_and_evaluate
from local_ray import local_ray
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.columns import Columns
from ray.rllib.core.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.torch import TorchRLModule
from torch import nn

from hearts_env import OBSERVATION_SIZE

TABLES, BATCH = 128, 2048


def layers(outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(OBSERVATION_SIZE, 64), nn.Tanh(), nn.Linear(64, outputs))


class MaskedModule(TorchRLModule, ValueFunctionAPI):
    def setup(self) -> None:
        self.actor, self.critic = layers(52), layers(1)

    def _forward(self, batch: dict, **kwargs) -> dict:
        seen = batch[Columns.OBS]
        # Not minus infinity: a finished table has no legal card, and its softmax must still exist.
        logits = self.actor(seen["observation"]).masked_fill(seen["action_mask"] == 0, -1e9)
        return {Columns.ACTION_DIST_INPUTS: logits}

    def compute_values(self, batch: dict, embeddings: None = None) -> torch.Tensor:
        return self.critic(batch[Columns.OBS]["observation"]).squeeze(-1)


def train(steps: int, seed: int) -> nn.Module:
    algorithm = (
        PPOConfig()
        .environment("hearts_agents:Hearts-v0", env_config={"opponents": "random", "dense": True})
        .env_runners(
            num_env_runners=0,  # sample in this process
            num_envs_per_env_runner=TABLES,
            gym_env_vectorize_mode="vector_entry_point",
        )
        .rl_module(rl_module_spec=RLModuleSpec(MaskedModule))
        .training(
            train_batch_size_per_learner=BATCH,
            minibatch_size=512,
            num_epochs=3,
            lr=3e-3,
            gamma=0.9,
            lambda_=0.8,
            use_kl_loss=False,
            vf_clip_param=1000.0,  # a cap on the squared error; the default, 10, would ignore Q♠
        )
        .debugging(seed=seed)
        .build_algo()
    )
    for _ in range(0, steps, BATCH):
        algorithm.train()
    network = algorithm.get_module().actor
    algorithm.stop()
    return network


if __name__ == "__main__":
    options = command_line(__doc__, steps=60_000, out="rllib.onnx")
    with local_ray():
        network = train(options.steps, options.seed)
    export_and_evaluate(network, options.out)
