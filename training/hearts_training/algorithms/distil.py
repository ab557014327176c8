"""Policy distillation (Rusu et al., 2016): a teacher plays, and the student matches its odds of each card.

Shapes in comments: B positions, and their C legal cards.
"""

import numpy as np
from torch import Tensor

from hearts_agents.bots.choosing import choose
from hearts_env import HeartsError
from hearts_env.engine import layout as at
from hearts_training.algorithm import Iteration, mean_losses
from hearts_training.config.schema import Config
from hearts_training.experience.selfplay import SelfPlay, named_policy
from hearts_training.models.actors import Actor, legal_places


class Distil(SelfPlay):
    def __init__(self, config: Config, actor: Actor) -> None:
        if not config.distil.teacher:
            raise HeartsError("distilling needs a policy to learn from: --set distil.teacher=hard")
        self.settings, self.teacher = config.distil, named_policy("distil.teacher", config.distil.teacher)
        super().__init__(config, actor)

    def iterate(self, iteration: Iteration) -> dict[str, float]:
        rollout, statistics = self.play(iteration, self.decide), []
        [taught] = rollout.extras
        for chosen in self.minibatches(len(taught), self.settings.minibatches, iteration.rng):
            loss = self.divergence(rollout.rows[chosen], taught[chosen])
            iteration.descend(loss)
            statistics.append({"kl_from_teacher": loss.detach()})
        self.opponents.remember(iteration.hands_before, iteration.hands_after)
        return {**mean_losses(statistics), **rollout.statistics()}

    def decide(self, rows: at.Rows, rng: np.random.Generator) -> tuple[at.Ints, at.Floats]:
        """Return the teacher's draws, and its scores (B, 13) by legal card in order of id."""
        scores, taught = self.teacher.scores(rows), np.zeros((len(rows), 13), np.float32)
        cards, picks = np.empty((2, len(rows)), np.int64)
        choose(rows, scores, self.settings.temperature, int(rng.integers(2**63)), cards, picks)
        taught[legal_places(rows)] = scores
        return cards, taught

    def divergence(self, rows: at.Rows, taught: at.Floats) -> Tensor:
        """Both sides are softened alike, so the student ends as sure of its cards as the teacher is."""
        actor, temperature = self.actor, self.settings.temperature
        student = actor.log_softmax(actor.forward(rows) / temperature, rows)  # (C,)
        teacher = actor.log_softmax(actor.hardware.tensor(taught[legal_places(rows)]) / temperature, rows)
        return teacher.exp().dot(teacher - student) / len(rows)
