"""A process that `hearts train` starts beside itself: `worker RANK SIZE MEETING_FILE`."""

import os
import sys
import threading
from pathlib import Path

from hearts_env import HeartsError
from hearts_training.distributed.launching import READY
from hearts_training.distributed.process_group import ProcessGroup, ProcessGroupError, init_group
from hearts_training.runner import follow


def _leave_with_leader(pipe: int) -> None:
    os.read(pipe, 1)  # returns when rank 0 ends, by `kill -9` too
    os._exit(0)


def main() -> None:
    # On Windows, importing a compiled module hangs while a thread waits on stdin, so the pipe is moved.
    threading.Thread(target=_leave_with_leader, args=(os.dup(0),), daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    try:
        os.write(1, READY)
        os.dup2(2, 1)  # nobody reads the pipe from here on
        rank, size = int(sys.argv[1]), int(sys.argv[2])
        with init_group(ProcessGroup(rank, size, rank), Path(sys.argv[3])) as group:
            try:
                follow(group)
            except ProcessGroupError:
                raise
            except HeartsError as error:  # said before leaving the group, after which rank 0 ends us
                print(f"Error in process {rank}: {error!r}", file=sys.stderr, flush=True)
    except (ProcessGroupError, BrokenPipeError):
        pass  # rank 0 reports why, or has gone


if __name__ == "__main__":
    main()
