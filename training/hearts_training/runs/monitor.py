"""What rank 0 does between iterations: log, measure, save and report."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from torch.utils.tensorboard import SummaryWriter

from hearts_agents import evaluate
from hearts_agents.bots.policy import PolicyBot
from hearts_training.models.actor_critic import TorchScorer
from hearts_training.runs.folder import RunFolder
from hearts_training.runs.learner import Learner

_EVAL_SEED = 2**40  # apart from the seeds that people type, so that their measurements meet fresh deals


@dataclass(frozen=True)
class Status:
    progress: float
    hands: int
    seconds: float
    seconds_left: float | None
    hands_per_second: float
    margins: dict[str, float]


class Monitor:
    def __init__(self, learner: Learner, folder: RunFolder, report: Callable[[Status], None]) -> None:
        self._learner, self._folder, self._report = learner, folder, report
        self._first = learner.progress.model_copy()
        self._last = learner.progress.model_copy()
        self._saved_at = time.monotonic()
        self._evaluations = self._evaluations_due()
        self._margins: dict[str, float] = {}
        # Purging hides what a killed run logged after its last checkpoint.
        self._writer = SummaryWriter(folder.path, purge_step=learner.progress.hands + 1, flush_secs=10)
        report(self.status())

    def after_iteration(self, statistics: dict[str, float]) -> None:
        progress, config = self._learner.progress, self._learner.config
        speed = (progress.hands - self._last.hands) / max(progress.seconds - self._last.seconds, 1e-9)
        self._last = progress.model_copy()
        scalars = {**statistics, "charts/hands_per_second": speed}
        scalars["charts/SPS"] = speed * statistics["charts/decisions_per_hand"]
        if (due := self._evaluations_due()) > self._evaluations:
            self.save()  # a measurement can take long, or fail in a user's bot
            self._evaluations, self._margins = due, self._measure(config.eval.deals)
            scalars |= {f"margin/{bot}": margin for bot, margin in self._margins.items()}
        for name, value in scalars.items():
            self._writer.add_scalar(name, value, progress.hands)
        if time.monotonic() - self._saved_at >= config.train.checkpoint_seconds:
            self.save()
        self._report(self.status())

    def save(self) -> None:
        self._folder.write(self._learner.checkpoint())
        self._saved_at = time.monotonic()

    def close(self) -> None:
        self._writer.close()

    def status(self) -> Status:
        progress, train = self._learner.progress, self._learner.config.train
        speed = (progress.hands - self._first.hands) / max(progress.seconds - self._first.seconds, 1e-9)
        if train.minutes:
            left: float | None = max(60 * train.minutes - progress.seconds, 0)
        else:
            left = max(train.hands - progress.hands, 0) / speed if speed else None
        return Status(self._learner.share_done, progress.hands, progress.seconds, left, speed, self._margins)

    def _evaluations_due(self) -> int:
        return int(self._learner.share_done * self._learner.config.eval.times)

    def _measure(self, deals: int) -> dict[str, float]:
        agent, config = self._learner.agent, self._learner.config
        bot = PolicyBot(TorchScorer(agent.policy, agent.hardware), "learner")
        results = (
            evaluate(bot, other, deals=deals, rules=config.rules, seed=_EVAL_SEED)
            for other in config.eval.bots
        )
        return {result.bots[1]: result.margin for result in results}
