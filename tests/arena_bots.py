"""Bots as users write them, well and badly. Those for worker processes talk through a folder."""

import atexit
import ctypes
import os
import random
import signal
import sys
import time
from pathlib import Path

import numpy as np


class Lowest:
    def act(self, view):
        return view.legal[0]


class Highest:
    def act(self, view):
        return view.legal[-1]


class Seeded:
    def reset(self, seed):
        self.rng = random.Random(seed)

    def act(self, view):
        return self.rng.choice(view.legal)


class Ducker:
    """The twin of examples/ducker.js."""

    def act(self, view):
        if not view.passing and not view.trick:
            return min(view.legal, key=lambda card: card % 13)
        suit = view.trick[0].card // 13 if view.trick else None
        best = max((card for _, card in view.trick if card // 13 == suit), default=None)
        safe = [card for card in view.legal if card // 13 != suit or card < best]
        return max(safe or view.legal, key=lambda card: card % 13)


class UsesGlobalChance:
    def __init__(self):
        self.serial_number = random.random()

    def act(self, view):
        return random.choice([view.legal[0], np.random.choice(view.legal)])  # noqa: NPY002


class Chatty(Lowest):
    def reset(self, seed):
        print("thinking aloud")


class WritesToDescriptor(Lowest):
    """Prints as C libraries do: at once, into a buffer, and at exit."""

    def reset(self, seed):
        os.write(1, b"unbuffered\n")
        ctypes.CDLL(None).puts(b"buffered by C")
        atexit.register(os.write, 1, b"at exit\n")
        print("buffered by Python", file=sys.__stdout__)


class Revokes:
    """Fails to follow suit at its first chance."""

    def act(self, view):
        wrong = [card for card in view.hand if card not in view.legal]
        return wrong[0] if wrong and view.trick and len(view.plays) > 4 else view.legal[0]


class Raises:
    def act(self, view):
        return {}["plan"] if len(view.plays) > 10 else view.legal[0]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return found


def workers_seen(folder):
    return [int(path.stem) for path in Path(folder).glob("*.worker")]


class Shared(UsesGlobalChance):
    """It notes which process played it first, and which of that one's children did."""

    def reset(self, seed):
        folder = Path(os.environ["ARENA_FOLDER"])
        if (folder / f"{os.getppid()}.parent").exists():
            (folder / f"{os.getpid()}.worker").touch()
            self.in_worker()
        else:
            (folder / f"{os.getpid()}.parent").touch()

    def close(self):
        (Path(os.environ["ARENA_FOLDER"]) / f"{os.getpid()}.closed").touch()

    def in_worker(self):
        print("a worker's bot may print")


class RaisesInWorker(Shared):
    def in_worker(self):
        raise RuntimeError("only here")


class DiesInWorker(Shared):
    def in_worker(self):
        os.kill(os.getpid(), signal.SIGKILL)


class HangsInWorker(Shared):
    def in_worker(self):
        time.sleep(120)


class SlowThenHangs(HangsInWorker):
    """Its first episode lasts long enough for the command to start workers."""

    waited = False

    def reset(self, seed):
        super().reset(seed)
        if not SlowThenHangs.waited:
            SlowThenHangs.waited = True
            time.sleep(1.2)
