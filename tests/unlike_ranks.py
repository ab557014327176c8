"""Trains under torchrun as if rank 1 had an older CPU, and rank 0 an evaluation longer than the timeout."""

import datetime
import os
import sys
import time
from pathlib import Path

RANK = os.environ["RANK"]
if RANK == "1":
    os.environ |= {"ATEN_CPU_CAPABILITY": "default", "MKL_CBWR": "COMPATIBLE", "ONEDNN_MAX_CPU_ISA": "SSE41"}


def main(folder):
    import torch

    import hearts_training
    from hearts_training.distributed import hardware
    from hearts_training.runs.learner import Learner
    from tiny_runs import tiny_settings

    iterate = Learner.iterate

    def iterate_and_save(learner):
        statistics = iterate(learner)
        torch.distributed.distributed_c10d._set_pg_timeout(datetime.timedelta(seconds=4))
        (folder / f"{RANK}.safetensors").write_bytes(learner.checkpoint().to_bytes())
        (folder / f"{RANK}.gradient").write_bytes(learner.policy.network.logits.weight.grad.numpy().tobytes())
        (folder / f"{RANK}.txt").write_text(str(learner.hardware))
        return statistics

    Learner.iterate = iterate_and_save
    hardware._cpu_has_bfloat16 = lambda: RANK == "1"
    settings = tiny_settings(
        train__hands=512,
        network__factory="users_training:Everything",
        opponents__pool=0.5,
        opponents__pool_every_hands=64,
    )
    hearts_training.train(
        "quick", folder / "run", overrides=settings, callback=lambda row: time.sleep(6 * (row["hands"] == 64))
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
