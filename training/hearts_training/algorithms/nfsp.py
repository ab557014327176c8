"""Neural fictitious self-play (Heinrich and Silver, 2016, arXiv:1603.01121). Copy this file to change it.

In each hand a seat plays a best response with the chance `anticipation`, and otherwise the average policy.
The best response is learned by DQN from all recent decisions. The average policy imitates a reservoir of all
the best responses' decisions so far, and is the bot. Unlike in the paper, the four seats share both networks.
"""

import torch
from pydantic import Field
from torch import Tensor

from hearts_training import Algorithm, Batch, Iteration, Replay, Reservoir, epsilon_greedy

POINTS = 8.0  # in one unit of the Q-network's scores


class Nfsp(Algorithm):
    class Settings(Algorithm.Settings):
        anticipation: float = Field(default=0.1, gt=0, le=1)  # eta
        epsilon_start: float = Field(default=0.06, ge=0, le=1)
        epsilon_end: float = Field(default=0.0, ge=0, le=1)
        replay_size: int = Field(default=50_000, ge=1)
        reservoir_size: int = Field(default=200_000, ge=1)
        batch_size: int = Field(default=1024, ge=1)  # for each network in each step, in each process
        target_every: int = Field(default=1, ge=1)  # iterations between copies to the target network

    settings: Settings
    sampled = True

    def setup(self) -> None:
        self.trained["q"] = self.q = self.policy.fresh()
        self.kept["target"] = self.target = self.q.copy()
        self.kept["replay"] = self.replay = Replay(self.settings.replay_size)
        self.kept["reservoir"] = self.reservoir = Reservoir(self.settings.reservoir_size)

    def iterate(self, iteration: Iteration) -> dict[str, float]:
        settings = self.settings
        epsilon = (
            settings.epsilon_start + (settings.epsilon_end - settings.epsilon_start) * iteration.share_done
        )
        responds = iteration.rng.random((iteration.hands, 4)) < settings.anticipation
        batch = iteration.play(self.policy, epsilon_greedy(self.q, epsilon), seating=responds)
        self.replay.add(batch)
        self.reservoir.add(batch[batch.player == 1])
        for _ in range(settings.minibatches):
            losses = {"losses/q_loss": self.q_loss(self.replay.sample(settings.batch_size))}
            if len(self.reservoir):
                part = self.reservoir.sample(settings.batch_size)
                losses["losses/cross_entropy"] = torch.nn.functional.cross_entropy(
                    self.policy.logits(part), part.action
                )
            iteration.descend(torch.stack(list(losses.values())).sum())
            iteration.log(losses)
        if (iteration.number + 1) % settings.target_every == 0:
            self.target.load_state_dict(self.q.state_dict())
        return {"charts/epsilon": epsilon}

    def q_loss(self, part: Batch) -> Tensor:
        later = POINTS * self.target.logits(part.whole[part.next]).amax(1)
        wanted = part.reward + torch.where(part.next >= 0, later, 0)
        q_values = POINTS * self.q.logits(part).gather(1, part.action[:, None])[:, 0]
        return (q_values - wanted).square().mean()
