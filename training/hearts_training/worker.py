"""A process that `hearts train` starts beside itself: `worker RANK SIZE MEETING_FILE`."""

import os
import sys
import threading
from pathlib import Path


def _leave_with_leader() -> None:
    os.read(sys.stdin.fileno(), 1)  # returns when the leader ends, by `kill -9` too
    os._exit(0)


def main() -> None:
    threading.Thread(target=_leave_with_leader, daemon=True).start()
    from hearts_env import HeartsError
    from hearts_training.distributed.process_group import READY, ProcessGroup, ProcessGroupError, init_group
    from hearts_training.runner import follow

    os.write(sys.stdout.fileno(), READY)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # nobody reads the pipe from here on
    rank, size = int(sys.argv[1]), int(sys.argv[2])
    try:
        with init_group(ProcessGroup(rank, size, rank), Path(sys.argv[3])) as group:
            follow(group)
    except ProcessGroupError:
        pass  # the leader reports why
    except HeartsError as error:
        sys.exit(f"Error in process {rank}: {error!r}")


if __name__ == "__main__":
    main()
