"""Behaviour cloning: cross-entropy on the choices in record files, with some deals held out."""

import torch

from hearts_env import HeartsError
from hearts_training import Algorithm, Iteration, Recordings
from hearts_training.config.schema import CloneSettings

_MOST_MEASURED_HANDS = 2048


class Clone(Algorithm):
    class Settings(CloneSettings, Algorithm.Settings):
        pass

    settings: Settings
    section = "clone"

    def setup(self) -> None:
        if not self.settings.records:
            raise HeartsError("cloning needs hands to learn from: --set clone.records=FILE.jsonl")
        self.training, self.held_out = Recordings.split(
            self.settings.records, self.settings.player, self.settings.held_out, self.rules
        )

    def iterate(self, iteration: Iteration) -> dict[str, float]:
        for part in iteration.read(self.training).minibatches(self.settings.minibatches):
            loss = torch.nn.functional.cross_entropy(self.policy.logits(part), part.action)
            iteration.descend(loss)
            iteration.log({"losses/cross_entropy": loss})
        return {"charts/epochs": iteration.hands_so_far / len(self.training)}

    def measure(self) -> dict[str, torch.Tensor]:
        """Return the share of the real choices in held-out deals in which the best-scored card was played."""
        parts = self.held_out.batches(_MOST_MEASURED_HANDS, self.policy.hardware)
        hits = [self.policy.logits(part).argmax(1) == part.action for part in parts]
        return {"clone/held_out_accuracy": torch.cat(hits).float().mean()} if hits else {}

    def close(self) -> None:
        self.training.close()
        self.held_out.close()
