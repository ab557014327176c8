"""Measure time and memory per table as a batch grows, and batches on several cores at once."""

import argparse
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import workloads
from loky import cpu_count
from measuring import Workload, machine, parse_options, print_table, rate, rounded

import hearts_env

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


def print_sizes(counts: list[int], repeats: int, seconds: float) -> None:
    times = ["hand, ns", "step, ns", "step and observation, ns", f"the same in blocks of {BLOCK:,}, ns"]
    works = zip(*map(size_workloads, counts), strict=True)
    columns = [nanoseconds(by_size, repeats, seconds) for by_size in works]
    rows = [
        [f"{count:,}", *map(rounded, (*figures, *bytes_per_table(count)))]
        for count, *figures in zip(counts, *columns, strict=True)
    ]
    print_table(["tables", *times, "held, bytes", "peak, bytes"], rows)


def print_threads(repeats: int, seconds: float) -> None:
    threads = range(cpu_count())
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[1000, 10_000, 100_000], help="batch sizes")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=0.25, help="for each timing")
    options = parse_options(parser, tables=[1000, 10_000], repeats=1, seconds=0.05)
    if min(options.tables) < BLOCK:
        parser.error(f"--tables must be at least {BLOCK}")

    print(machine())
    print_sizes(options.tables, options.repeats, options.seconds)
    print_threads(options.repeats, options.seconds)


if __name__ == "__main__":
    main()
