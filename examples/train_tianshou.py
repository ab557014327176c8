"""Train Tianshou's DQN against random bots, and export it as a bot. Its PPO cannot mask actions."""

import gymnasium
import numpy as np
import torch
from common import command_line, export_and_evaluate
from tianshou.algorithm import DQN
from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv
from tianshou.trainer import OffPolicyTrainerParams
from tianshou.utils.net.common import Net

from hearts_env import OBSERVATION_SIZE

TABLES = 64


def renamed(seen: dict) -> dict:
    """Give an observation, or its space, the keys that Tianshou looks for."""
    return {"obs": seen["observation"], "mask": seen["action_mask"]}


def make_env() -> gymnasium.Env:
    env = gymnasium.make("hearts_agents:Hearts-v0", opponents="random", dense=True, illegal="raise")
    space = gymnasium.spaces.Dict(renamed(env.observation_space))
    return gymnasium.wrappers.TransformObservation(env, renamed, space)


def train(steps: int, seed: int) -> torch.nn.Module:
    np.random.seed(seed)  # noqa: NPY002  (Tianshou explores with NumPy's global generator)
    envs = DummyVectorEnv([make_env] * TABLES)
    envs.seed(seed)
    network = Net(state_shape=OBSERVATION_SIZE, action_shape=52, hidden_sizes=[64, 64])
    policy = DiscreteQLearningPolicy(model=network, action_space=envs.action_space[0], eps_training=0.3)
    dqn = DQN(
        policy=policy,
        optim=AdamOptimizerFactory(lr=1e-3),
        gamma=0.8,
        n_step_return_horizon=2,
        target_update_freq=100,
    )
    buffer = VectorReplayBuffer(
        8192, TABLES
    )  # small, since the trainer scans all of it after each collection
    dqn.run_training(
        OffPolicyTrainerParams(
            training_collector=Collector(dqn, envs, buffer, exploration_noise=True),
            max_epochs=1,
            epoch_num_steps=steps,
            collection_step_num_env_steps=16 * TABLES,
            batch_size=256,
            update_step_num_gradient_steps_per_sample=1 / 64,
        )
    )
    return network.model.model  # the layers, without Tianshou's calling convention


if __name__ == "__main__":
    options = command_line(__doc__, steps=40_000, out="tianshou.onnx")
    export_and_evaluate(train(options.steps, options.seed), options.out)
