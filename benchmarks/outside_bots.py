"""What the arena costs a user's bot: one with `act_batch`, and a program."""

import argparse
import resource
import shlex
import sys
import time

from measuring import machine, parse_options, print_table, rounded

import hearts_agents

PROGRAM = """
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "act":
        print(json.dumps({"card": message["view"]["legal"][0]}), flush=True)
"""
MOVES_A_DEAL = 4 * (13 + 3 * 3 / 4)  # two seats in two plays, with a pass in three deals of four


class Twin:
    def act(self, view):
        return view.legal[0]


class Wrapper:
    def __init__(self) -> None:
        hard = hearts_agents.load("hard")
        self.act, self.act_batch = hard.act, hard.act_batch


def cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(bot, deals: int) -> tuple[hearts_agents.Result, float, float]:
    """Return the result, and the best of three times by the wall clock and by the CPU's."""
    times = []
    for _ in range(3):
        wall, cpu = time.perf_counter(), cpu_time()
        result = hearts_agents.evaluate(bot, "heuristic", deals=deals, names=["a", "b"])
        times.append((time.perf_counter() - wall, cpu_time() - cpu))
    return result, *map(min, zip(*times, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000, help="for the bot with act_batch")
    parser.add_argument("--program-deals", type=int, default=800)
    options = parse_options(parser, deals=500, program_deals=200)

    print(machine("onnxruntime"))

    (own, *own_times), (wrapped, *times) = (timed(bot, options.deals) for bot in ("hard", Wrapper))
    assert own == wrapped, "the wrapper played differently"
    ratios = [f"{slow / fast:.2f}" for slow, fast in zip(times, own_times, strict=True)]
    rows = [["`act_batch` round `hard`, in times `hard`", *ratios]]

    deals, command = options.program_deals, "exec:" + shlex.join([sys.executable, "-c", PROGRAM])
    program, twin = timed(command, deals), timed(Twin, deals)
    assert program[0] == twin[0], "the program and its twin played differently"
    for label, (_, *times) in (("a trivial program", program), ("its Python twin", twin)):
        rows.append([f"{label}, moves a second", *(rounded(deals * MOVES_A_DEAL / each) for each in times)])
    print_table(["bot", "wall clock", "CPU time"], rows)
    print("\nEach played exactly as its peer did.")


if __name__ == "__main__":
    main()
