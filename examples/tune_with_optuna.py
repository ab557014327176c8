"""Tune PPO's settings with Optuna, which prunes poor trials through the trainer's callback."""

import argparse
from pathlib import Path

import optuna

import hearts_agents
import hearts_training


def objective(trial: optuna.Trial, out: Path, hands: int, deals: int) -> float:
    def report(metrics: dict[str, float]) -> None:
        if "margin/heuristic" in metrics:
            trial.report(metrics["margin/heuristic"], int(metrics["hands"]))
            if trial.should_prune():
                raise optuna.TrialPruned  # the run is saved before this passes through the trainer

    overrides = {
        "ppo.learning_rate": trial.suggest_float("learning_rate", 5e-4, 2e-2, log=True),
        "ppo.entropy_start": trial.suggest_float("entropy_start", 0.05, 1.0, log=True),
        "ppo.gae_lambda": trial.suggest_float("gae_lambda", 0.7, 1.0),
        "train.hands": hands,
        "train.processes": 1,
        "eval.bots": ["heuristic"],
        "eval.deals": deals,
        "eval.times": 4,
    }
    run = hearts_training.train("quick", out / f"trial-{trial.number}", overrides=overrides, callback=report)
    # The logged margins chose which trials got this far, so the score comes from other deals.
    return hearts_agents.evaluate(run.path, "heuristic", deals=2 * deals, seed=1).margin


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=12)
    parser.add_argument("--hands", type=int, default=10_000, help="of training in each trial")
    parser.add_argument("--deals", type=int, default=1000, help="for each measurement")
    parser.add_argument("--out", type=Path, default="runs/optuna", help="a new folder for the trials")
    options = parser.parse_args()
    if options.out.exists():
        parser.error(f"{options.out} exists; choose another --out")

    study = optuna.create_study(
        direction="maximize",
        sampler=optuna.samplers.TPESampler(seed=0),
        pruner=optuna.pruners.MedianPruner(n_startup_trials=2),
    )
    study.optimize(lambda trial: objective(trial, options.out, options.hands, options.deals), options.trials)
    pruned = study.get_trials(states=[optuna.trial.TrialState.PRUNED])
    print(f"Best: trial-{study.best_trial.number}, {study.best_params}; {len(pruned)} pruned")
