"""Train sb3-contrib's MaskablePPO against random bots, and export it as a bot."""

import gymnasium
import torch
from common import command_line, export_and_evaluate
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env


def make_env() -> gymnasium.Env:
    env = gymnasium.make("hearts_agents:Hearts-v0", opponents="random", dense=True, illegal="raise")
    # MaskablePPO calls action_masks(), so the network needs the flat array only.
    space = env.observation_space["observation"]
    return gymnasium.wrappers.TransformObservation(env, lambda seen: seen["observation"], space)


def train(steps: int, seed: int) -> torch.nn.Module:
    model = MaskablePPO(
        "MlpPolicy",
        make_vec_env(make_env, n_envs=64),
        n_steps=32,
        batch_size=512,
        n_epochs=3,
        learning_rate=2e-3,
        gamma=0.9,
        gae_lambda=0.8,
        seed=seed,
    )
    model.learn(steps)
    return torch.nn.Sequential(model.policy.mlp_extractor.policy_net, model.policy.action_net)


if __name__ == "__main__":
    options = command_line(__doc__, steps=100_000, out="maskable_ppo.onnx")
    export_and_evaluate(train(options.steps, options.seed), options.out)
