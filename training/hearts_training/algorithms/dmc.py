"""Deep Monte Carlo, as in DouZero (Zha et al., 2021): a card's score is fitted to the return after it.

There is no critic and no bootstrapping. Play is epsilon-greedy, and each decision is learned from once.
"""

from hearts_training import Algorithm, Iteration, epsilon_greedy
from hearts_training.config.schema import DmcSettings


class Dmc(Algorithm):
    class Settings(DmcSettings, Algorithm.Settings):
        pass

    settings: Settings
    section = "dmc"
    value_unit = 8.0

    def iterate(self, iteration: Iteration) -> dict[str, float]:
        start, end = self.settings.epsilon_start, self.settings.epsilon_end
        epsilon = start + (end - start) * iteration.share_done
        batch = iteration.play(epsilon_greedy(self.policy, epsilon))
        for part in batch.minibatches(self.settings.minibatches):
            q_values = self.value_unit * self.policy.logits(part).gather(1, part.action[:, None])[:, 0]
            loss = (q_values - part.returns).square().mean()
            iteration.descend(loss)
            iteration.log({"losses/q_loss": loss})
        return {"charts/epsilon": epsilon}
