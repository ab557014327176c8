"""The worker process of `parallel.Crew`. It is sent a task, and then the numbers to run it on."""

import contextlib
import os
import pickle
import queue
import sys
import threading
from typing import IO, Any

from hearts_agents.parallel import attempt, send


def main() -> None:
    # The pipes get descriptors of their own, so that a bot that prints or reads cannot disturb them.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()

    with contextlib.suppress(BrokenPipeError):
        try:
            task = pickle.loads(inbox.get())
        except Exception as error:  # rebuilding a user's bot may raise anything
            send(replies, RuntimeError(str(error)))
        else:
            send(replies, None)
            while True:
                send(replies, attempt(task, inbox.get()))
    os._exit(0)


def _listen(requests: IO[bytes], inbox: "queue.SimpleQueue[Any]") -> None:
    """Pass on the parent's messages and, however it ends, end with it, even in the middle of a task."""
    try:
        while True:
            inbox.put(pickle.load(requests))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
