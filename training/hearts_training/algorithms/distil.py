"""Policy distillation (Rusu et al., 2016): a teacher plays, and the student matches its odds of each card."""

from torch import Tensor

from hearts_env import HeartsError
from hearts_training import Algorithm, Batch, Iteration, load_policy
from hearts_training.config.schema import DistilSettings


class Distil(Algorithm):
    """Both sides are softened alike, so the student ends as sure of its cards as the teacher is."""

    class Settings(DistilSettings, Algorithm.Settings):
        pass

    settings: Settings
    section = "distil"

    def setup(self) -> None:
        if not self.settings.teacher:
            raise HeartsError("distilling needs a policy to learn from: --set distil.teacher=hard")
        try:
            self.teacher = load_policy(self.settings.teacher)
        except HeartsError as error:
            raise HeartsError(f"distil.teacher: {error}") from None

    def iterate(self, iteration: Iteration) -> None:
        for part in iteration.play(self.teach).minibatches(self.settings.minibatches):
            student = (self.policy.logits(part) / self.settings.temperature).log_softmax(1)  # (B, 52)
            loss = (part.taught.exp() * (part.taught - student)).sum(1).mean()
            iteration.descend(loss)
            iteration.log({"losses/kl_from_teacher": loss})

    def teach(self, batch: Batch) -> tuple[Tensor, dict[str, Tensor]]:
        log_probs = (self.teacher(batch) / self.settings.temperature).log_softmax(1)
        return log_probs, {"taught": log_probs}
