"""Train TorchRL's PPO on the batched environment against random bots, and export it as a bot."""

import gymnasium
import torch
from common import command_line, export_and_evaluate
from tensordict.nn import TensorDictModule
from torchrl.collectors import Collector
from torchrl.envs import DTypeCastTransform, GymWrapper
from torchrl.modules import MLP, MaskedCategorical, ProbabilisticActor, ValueOperator
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

from hearts_env import OBSERVATION_SIZE

TABLES, BATCH, MINIBATCH, EPOCHS = 256, 4096, 512, 2


def train(steps: int, seed: int) -> torch.nn.Module:
    # TorchRL resets finished tables itself, so the environment must not.
    tables = gymnasium.make_vec(
        "hearts_agents:Hearts-v0", TABLES, opponents="random", dense=True, autoreset_mode="Disabled"
    )
    env = GymWrapper(tables, categorical_action_encoding=True)
    env = env.append_transform(DTypeCastTransform(torch.int8, torch.bool, in_keys=["action_mask"]))
    env.set_seed(seed)

    network = MLP(OBSERVATION_SIZE, 52, num_cells=[64, 64])
    actor = ProbabilisticActor(
        TensorDictModule(network, in_keys=["observation"], out_keys=["logits"]),
        in_keys={"logits": "logits", "mask": "action_mask"},
        distribution_class=MaskedCategorical,
        return_log_prob=True,
    )
    critic = ValueOperator(MLP(OBSERVATION_SIZE, 1, num_cells=[64, 64]), in_keys=["observation"])
    add_advantages = GAE(gamma=0.9, lmbda=0.8, value_network=critic)
    ppo = ClipPPOLoss(actor, critic, entropy_bonus=False, normalize_advantage=True)
    optimiser = torch.optim.Adam(ppo.parameters(), lr=2e-3)

    whole_batches = -(-steps // BATCH) * BATCH
    for batch in Collector(env, actor, frames_per_batch=BATCH, total_frames=whole_batches):
        with torch.no_grad():
            samples = add_advantages(batch).reshape(-1).exclude("next")
        for _ in range(EPOCHS):
            for chosen in torch.randperm(BATCH).split(MINIBATCH):
                losses = ppo(samples[chosen])
                optimiser.zero_grad()
                (losses["loss_objective"] + losses["loss_critic"]).backward()
                optimiser.step()
    return torch.nn.Sequential(*network)  # MLP's own forward(*inputs) confuses the exporter


if __name__ == "__main__":
    options = command_line(__doc__, steps=150_000, out="torchrl.onnx")
    export_and_evaluate(train(options.steps, options.seed), options.out)
