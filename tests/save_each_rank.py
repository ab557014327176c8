"""Runs the `hearts` command, with each rank leaving its own state in RANKS_FOLDER after every iteration."""

import os
from pathlib import Path

from hearts_cli.main import main
from hearts_training.runs.learner import Learner

iterate = Learner.iterate


def iterate_and_save(learner):
    statistics = iterate(learner)
    Path(os.environ["RANKS_FOLDER"], os.environ["RANK"]).write_bytes(learner.checkpoint().to_bytes())
    return statistics


if __name__ == "__main__":
    Learner.iterate = iterate_and_save
    main()
