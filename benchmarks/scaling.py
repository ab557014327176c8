"""Measure time and memory per table as a batch grows, and batches on several cores at once."""

import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import workloads
from measuring import Workload, machine, print_table, quick_asked, rate, rounded

import hearts_env
from hearts_agents.arena.cores import usable_cores

BLOCK = 1000


def bytes_per_table(count: int) -> tuple[float, float]:
    """Return the memory held, and its peak in a step. Kernels allocate nothing, so tracing sees it all."""
    tracemalloc.start()
    tables = hearts_env.Tables(count, seed=0)
    held = tracemalloc.get_traced_memory()[0]
    observations = tables.observe()
    tables.step(observations["action_mask"].argmax(axis=1))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return held / count, peak / count


def size_workloads(count: int) -> list[Workload]:
    script = workloads.recorded_steps(count, hands=1)
    return [
        workloads.whole_hands(count),
        workloads.batched_steps(script, observe=False),
        workloads.batched_steps(script),
        workloads.steps_in_blocks(workloads.recorded_steps(BLOCK, hands=1), count // BLOCK),
    ]


def nanoseconds(by_size: tuple[Workload, ...], repeats: int, seconds: float) -> list[float]:
    """The sizes take turns, so that a machine whose speed drifts treats them alike."""
    for workload in by_size:
        workload()
    rounds = [[rate(workload, seconds) for workload in by_size] for _ in range(repeats)]
    return [1e9 / median(rates) for rates in zip(*rounds, strict=True)]


def rate_on_threads(batches: list[Workload], seconds: float) -> float:
    with ThreadPoolExecutor(len(batches)) as pool:
        return sum(pool.map(lambda batch: rate(batch, seconds, time.perf_counter), batches))


def thread_row(work: str, batches: list[Workload], repeats: int, seconds: float) -> list[str]:
    pairs = [
        (rate_on_threads(batches[:1], seconds), rate_on_threads(batches, seconds)) for _ in range(repeats)
    ]
    one, every = (rounded(median(rates)) for rates in zip(*pairs, strict=True))
    return [work, one, every, f"{median(every / one for one, every in pairs):.2f}×"]


def print_sizes(counts: tuple[int, ...], repeats: int, seconds: float) -> None:
    times = ["hand, ns", "step, ns", "step and observation, ns", f"the same in blocks of {BLOCK:,}, ns"]
    works = zip(*map(size_workloads, counts), strict=True)
    columns = [nanoseconds(by_size, repeats, seconds) for by_size in works]
    rows = [
        [f"{count:,}", *map(rounded, (*figures, *bytes_per_table(count)))]
        for count, *figures in zip(counts, *columns, strict=True)
    ]
    print_table(["tables", *times, "held, bytes", "peak, bytes"], rows)


def print_threads(repeats: int, seconds: float) -> None:
    threads = range(usable_cores())
    works = {"whole hands, 1,024 tables a thread": [workloads.whole_hands() for _ in threads]}
    for count in (1024, 2048):
        script = workloads.recorded_steps(count, hands=1)
        name = f"steps with observations, {count:,} tables a thread"
        works[name] = [workloads.batched_steps(script) for _ in threads]
    print_table(
        ["work", "1 thread, a second", f"{len(threads)} threads, a second", "gain"],
        [thread_row(work, batches, repeats, seconds) for work, batches in works.items()],
    )


def main() -> None:
    quick = quick_asked(__doc__)
    repeats, seconds = (1, 0.05) if quick else (5, 0.25)
    print(machine())
    print_sizes((1000, 10_000) if quick else (1000, 10_000, 100_000), repeats, seconds)
    print_threads(repeats, seconds)


if __name__ == "__main__":
    main()
