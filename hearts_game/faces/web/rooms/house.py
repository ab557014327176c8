"""What all the rooms of a server share."""

import asyncio
import traceback
from collections.abc import Coroutine
from typing import Any, Protocol

from hearts_game.faces.web.plan import Plan
from hearts_game.faces.web.protocol import tell_operator
from hearts_game.faces.web.workers import Workers


class _Table(Protocol):
    def is_abandoned(self) -> bool: ...
    async def clear_if_saved(self) -> None: ...
    def close(self) -> None: ...


class House:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.workers = Workers(plan.limits.tables * 2 + plan.limits.coach_queue)
        self.ready = asyncio.Event()  # the engine is loaded, or compiled
        self.tables: set[_Table] = set()  # the rooms that hold a session
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run something that nobody waits for."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    def close(self) -> None:
        self.workers.close()
        for room in self.tables:
            room.close()

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            tell_operator("".join(traceback.format_exception(error)))
