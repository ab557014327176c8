"""A Dask cluster as the executor of a command."""

import contextlib
import sys
from collections.abc import Iterator
from concurrent.futures import Executor

from hearts_cli.console import fail
from hearts_cli.extras import require_dask_extra

CONNECT_SECONDS = 10


@contextlib.contextmanager
def executor_at(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    if not address.strip():  # Dask would take it as the wish for a cluster of its own
        fail("--scheduler takes the address of a Dask scheduler, such as tcp://127.0.0.1:8786")
    require_dask_extra()
    from distributed import Client

    try:
        client = Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        fail(f"cannot reach a Dask scheduler at {address}: {error}")
    with contextlib.closing(client):
        if not client.nthreads():
            print("The scheduler has no workers yet. Work starts when one joins.", file=sys.stderr)
        yield client.get_executor(pure=False)
