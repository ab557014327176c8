"""What rank 0 does between iterations: log, measure, save and report."""

import time
from pathlib import Path

import numpy as np

from hearts_agents import evaluate
from hearts_agents.bots.policy import PolicyBot
from hearts_env import FileError
from hearts_env.files import write_atomically
from hearts_training.experience.payoffs import payoff_against
from hearts_training.runs.export import Exporter, read_exported
from hearts_training.runs.folder import RunFolder
from hearts_training.runs.learner import Learner
from hearts_training.runs.metrics import Metrics, MetricsLog
from hearts_training.runs.status import LOG_SEED, Listeners, Status

AUTO_SNAPSHOTS = 10
HELD_OPEN_SECONDS = 60  # how long the last save waits for a file that another program has open


class Monitor:
    def __init__(self, learner: Learner, exporter: Exporter, folder: RunFolder, listeners: Listeners) -> None:
        self._learner, self._exporter, self._folder, self._listeners = learner, exporter, folder, listeners
        self._first = self._last = learner.progress.model_copy()
        self._measured: dict[str, float] = {}
        self._log = MetricsLog(folder, self._first.hands, self._completed)
        self._saved_hands, self._saved_at = self._hands_in_latest_policy(), time.monotonic()
        # A killed run may have kept some after its last checkpoint, or an old checkpoint has been put back.
        ahead = [path for hands, path in folder.snapshots().items() if hands > self._first.hands]
        if (self._saved_hands or 0) > self._first.hands:
            ahead.append(folder.policy_path)
        if ahead:
            folder.set_aside(ahead)
        self.save()
        listeners.report(self.status())

    def after_iteration(self, statistics: dict[str, float]) -> bool:
        """Return whether the callback asks to stop."""
        progress, config, last = self._learner.progress, self._learner.config, self._last
        self._last, finished = progress.model_copy(), self._learner.share_done >= 1

        def due(times: int) -> bool:
            return int(times * self._learner.share_done) > int(times * last.share_of(config))

        speed = (progress.hands - last.hands) / max(progress.seconds - last.seconds, 1e-9)
        metrics: Metrics = {"hands": progress.hands, "seconds": progress.seconds, **statistics}
        metrics["charts/hands_per_second"] = speed
        metrics["charts/SPS"] = speed * statistics["charts/decisions_per_hand"]
        if (every := config.train.keep_every_hands) == "auto":
            keep = due(AUTO_SNAPSHOTS)
        else:
            keep = every > 0 and (finished or progress.hands // every > last.hands // every)
        if keep:
            write_atomically(self._folder.snapshot_path(progress.hands), self._policy())
        try:
            if finished or due(config.eval.times):
                self.save()  # a measurement can take long, or fail in a user's bot
                self._measured = self._measure()
                metrics |= self._measured
        finally:
            self._log.write(metrics)
        if time.monotonic() - self._saved_at >= config.train.checkpoint_seconds:
            self.save()
        self._listeners.report(self.status())
        return self._asks_to_stop(metrics)

    def save(self, *, last: bool = False) -> None:
        """Write the checkpoint and the policy. Windows refuses to replace a file that is held open."""
        folder, learner, deadline = self._folder, self._learner, time.monotonic() + HELD_OPEN_SECONDS
        if self._saved_hands == learner.progress.hands:  # so a finished policy is never written again
            return
        files = {folder.checkpoint_path: learner.checkpoint().to_bytes(), folder.policy_path: self._policy()}
        self._saved_hands = learner.progress.hands
        for path, data in files.items():
            while refusal := _replace(path, data):
                if last and time.monotonic() > deadline:
                    raise refusal
                self._listeners.warn(f"{refusal}. Is it open elsewhere? It will be tried again.")
                if not last:
                    self._saved_hands = None
                    break
                time.sleep(5)
        self._saved_at = time.monotonic()

    def _policy(self) -> bytes:
        if self._learner.config.network.factory:  # it may keep something outside its state_dict
            self._exporter.check(self._learner.policy)
        return self._exporter.to_bytes(self._learner.policy, self._learner.progress)

    def _hands_in_latest_policy(self) -> int | None:
        try:
            return read_exported(self._folder.policy_path).progress.hands
        except FileError:
            return None

    def status(self) -> Status:
        progress, train = self._learner.progress, self._learner.config.train
        speed = (progress.hands - self._first.hands) / max(progress.seconds - self._first.seconds, 1e-9)
        if train.minutes:
            left: float | None = max(60 * train.minutes - progress.seconds, 0)
        else:
            left = max(train.hands - progress.hands, 0) / speed if speed else None
        return Status(self._learner.share_done, progress.hands, progress.seconds, left, speed, self._measured)

    def _asks_to_stop(self, metrics: Metrics) -> bool:
        try:
            answer = self._listeners.callback and self._listeners.callback(metrics)
        except Exception:  # such as a tuner's way to prune
            self.save(last=True)
            raise
        return isinstance(answer, bool | np.bool_) and bool(answer)

    def _completed(self, last: Metrics) -> Metrics:
        """Make up for a final measurement that a stop cut short."""
        if self._learner.share_done < 1 or any(name.startswith("margin/") for name in last):
            return last
        self._measured = self._measure()
        return last | self._measured

    def _measure(self) -> dict[str, float]:
        config, margins = self._learner.config, self._learner.measure()
        bot = PolicyBot(self._learner.policy, "learner", 0, self._learner.sampling_temperature)
        for other in config.eval.bots if config.eval.times else ():
            result = evaluate(bot, other, deals=config.eval.deals, rules=config.rules, seed=LOG_SEED)
            margins |= {
                f"margin/{result.bots[1]}": result.margin,
                f"margin_ci95/{result.bots[1]}": result.ci95,
            }
            # On lone hands a built-in payoff tells no more than the margin does.
            if config.train.has_users_payoff or config.mix.games or config.mix.endgames:
                payoff = payoff_against(bot, other, config, LOG_SEED)
                margins |= {
                    f"payoff/{result.bots[1]}": payoff.mean,
                    f"payoff_ci95/{result.bots[1]}": payoff.ci95,
                }
        return margins


def _replace(path: Path, data: bytes) -> FileError | None:
    """Write the file, or return the error if it is there and may not be replaced just now."""
    try:
        write_atomically(path, data)
    except FileError as error:
        if isinstance(error.__context__, PermissionError) and path.exists():
            return error
        raise
    return None
