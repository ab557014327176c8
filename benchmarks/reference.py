"""Makes the table and the figure of docs/results.md. Run it again to pick up after a stop."""

import argparse
import subprocess
import sys
from pathlib import Path

from measuring import machine

CONFIGS = ("stock", "mlp", "transformer", "gru", "dmc", "mmd", "nfsp")


def hearts(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "hearts_cli", *map(str, arguments)], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configs", nargs="*", default=CONFIGS)
    parser.add_argument("--out", type=Path, default="runs/reference")
    parser.add_argument("--minutes", type=float, default=4, help="for each run, on one core")
    parser.add_argument("--seeds", type=int, default=3, help="runs of each config")
    parser.add_argument("--deals", type=int, default=5000, help="for each run, against each opponent")
    options = parser.parse_args()

    print(machine("torch"), flush=True)
    settings = [f"--set=train.minutes={options.minutes}", "--set=train.device=cpu", "--set=eval.times=0"]
    hearts("sweep", *options.configs, "--seeds", options.seeds, "--out", options.out, *settings)
    folders = [options.out / Path(config).stem for config in options.configs]
    files = ["--plot", options.out / "reference.png", "--csv", options.out / "reference.csv"]
    hearts("compare", *folders, "--deals", options.deals, "--against=heuristic", "--against=hard-v1", *files)


if __name__ == "__main__":
    main()
