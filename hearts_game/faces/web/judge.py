"""Judges finished hands a decision at a time, for a review or in the background."""

import itertools

from hearts_game.coach.progress.background import waiting_hands
from hearts_game.coach.progress.journal import Journal
from hearts_game.coach.search import Coach
from hearts_game.faces.web.coach_queue import CoachQueue
from hearts_game.faces.web.page import Page
from hearts_game.faces.web.protocol import RefusalError
from hearts_game.faces.web.rooms.house import House
from hearts_game.faces.web.searches.advice import note_at
from hearts_game.table.history import History


class Judge:
    def __init__(self, house: House, queue: CoachQueue) -> None:
        self._house, self._queue = house, queue
        self._wanted: tuple[Page, History | None] | None = None
        self._is_running = False

    async def next_decision(self, page: Page, journal: Journal, history: History, index: int) -> bool:
        """Judge one more decision of a hand, and say whether any is left."""

        def waiting() -> list[int]:
            if not (steps := journal.waiting_steps(history, index)):
                list(journal.judge(history, index, Coach()))  # which only marks the hand as complete
            return steps

        quick = self._house.workers.quick
        if steps := await quick(waiting):
            depth = await quick(journal.depth, history, index, steps[0])
            note = await self._queue.run(page, note_at, history.tables[index], history.seat, steps[0], depth)
            await quick(journal.keep, history, index, note)
        return bool(steps and await quick(waiting))

    def wake(self, page: Page, first: History | None = None) -> None:
        """Judge the host's waiting hands, from those of one game on, for as long as the page is open."""
        if self._house.plan.coach and page.person.is_host:
            self._wanted = page, first
            if not self._is_running:
                self._is_running = True
                self._house.start(self._run())

    async def _run(self) -> None:
        try:
            await self._house.ready.wait()
            while self._wanted:
                (page, game), self._wanted = self._wanted, None
                await self._judge_waiting(page, game)
        finally:
            self._is_running = False

    async def _judge_waiting(self, page: Page, game: History | None) -> None:
        journal = page.person.journal

        def later() -> list[tuple[History, int]]:
            return list(waiting_hands(journal))

        first = [(game, index) for index in range(len(game.hands))] if game else []
        for history, index in itertools.chain(first, await self._house.workers.slow(later)):
            has_more = True
            while has_more:
                await self._queue.lull()
                if self._wanted or page.gone:
                    return
                try:
                    has_more = await self.next_decision(page, journal, history, index)
                except RefusalError:  # the page has closed
                    return
