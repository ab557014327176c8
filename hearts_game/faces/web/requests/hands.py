"""A finished or a shared hand: its review, playing it again, and sharing it."""

import functools
from typing import Annotated

from pydantic import Field

from hearts_game.coach.second_opinion import SecondOpinion
from hearts_game.faces.web.club import Club
from hearts_game.faces.web.coach_queue import CoachElsewhere
from hearts_game.faces.web.page import Page
from hearts_game.faces.web.protocol import Json, RefusalError, Role
from hearts_game.faces.web.requests.base import Request, Seat
from hearts_game.faces.web.requests.coaching import ForTheCoach, listed_options
from hearts_game.faces.web.requests.friends import link_with_code
from hearts_game.faces.web.rooms.opponents import kept_off_threads
from hearts_game.faces.web.searches.advice import Question
from hearts_game.faces.web.study import review
from hearts_game.faces.web.study.sources import Opened, open_hand
from hearts_game.positions.codes import code_of
from hearts_game.positions.hands import decisions, view_at
from hearts_game.storage.verdicts import Note
from hearts_game.table.game import Replay as ReplayedHand
from hearts_game.text import advice
from hearts_game.text.words import Names

Step = Annotated[int, Field(ge=0, le=52)]


class OfAHand(Request):
    source: Annotated[str, Field(max_length=200)]
    index: Annotated[int, Field(ge=0)] | None = None  # by default the latest, or what the command asked for
    place: Seat = 0  # of the seat to review, clockwise from one's own

    async def opened(self, club: Club, page: Page) -> Opened:
        return await open_hand(club, page, self.source, self.index, self.place)

    async def finished(self, club: Club, page: Page) -> Opened:
        opened = await self.opened(club, page)
        if not opened.history.tables[opened.number].hand_over:
            raise RefusalError("This deal has not been played.", "unplayed")
        return opened


class Outline(OfAHand):
    async def answer(self, club: Club, page: Page) -> Json:
        return review.outline(await self.opened(club, page))


class Review(OfAHand):
    async def answer(self, club: Club, page: Page) -> Json:
        opened = await self.finished(club, page)
        _, history, index, names, journal = opened
        finding = history.findings[index] if history.findings else None
        own = Names(page.person.store.settings.names) if self.source != "friends" else None

        def described() -> Json:
            if finding:
                journal.keep(history, index, finding.note)
            return review.outline(opened) | {
                "moments": review.moments(history.tables[index], names),
                "judgement": review.judgement(opened),
                "step": finding.note.step if finding else None,
                "seats": list(own) if own and page.role in (Role.HOST, Role.RECIPIENT) else [],
                "notice": advice.other_seat(own, self.place) if own and self.place else "",
                "has_bot": self.source == "file" and club.plan.bot is not None,
            }

        return await club.workers.quick(described)


class Judge(ForTheCoach, OfAHand):
    """One more decision. The page asks again for as long as it shows the hand."""

    async def ask(self, club: Club, page: Page) -> Json:
        opened = await self.finished(club, page)
        await club.judge.next_decision(page, opened.journal, opened.history, opened.number)
        return await club.workers.quick(review.judgement, opened)


class _OfADecision(ForTheCoach, OfAHand):
    step: Step

    async def noted(self, club: Club, page: Page) -> tuple[Opened, Note, SecondOpinion | None]:
        opened = await self.finished(club, page)
        _, history, index, _, journal = opened
        if (note := await club.workers.quick(journal.note, history, index, self.step)) is None:
            raise RefusalError("The coach has no verdict on that yet.")
        if self.source != "file" or (bot := club.plan.bot) is None:
            return opened, note, None
        coach = CoachElsewhere(club.workers)
        bot = await club.workers.slow(kept_off_threads, club.workers.searchers, bot)
        return opened, note, await club.workers.slow(bot.on_note, history.tables[index], 0, note, coach)


class Decision(_OfADecision):
    async def ask(self, club: Club, page: Page) -> Json:
        (_, history, index, names, journal), note, opinion = await self.noted(club, page)
        view, odds = view_at(history.tables[index], 0, self.step), opinion.probabilities if opinion else None
        question = Question(view, names, note.cards, note.depth or 1, odds)
        page.ask_about(question, functools.partial(journal.keep, history, index))
        return await listed_options(club, page)


class BotsView(_OfADecision):
    async def ask(self, club: Club, page: Page) -> Json:
        if (opinion := (await self.noted(club, page))[2]) is None:
            raise RefusalError("No bot is being compared.")
        return review.bots_view(opinion)


class Replay(OfAHand):
    step: Step = 0  # from the deal, or from one of the seat's decisions

    async def answer(self, club: Club, page: Page) -> None:
        opened, room = await self.opened(club, page), club.own_room(page)
        if opened.source == "friends":  # which would take the host from the table
            raise RefusalError("A hand with friends can be played again from History.")
        if self.step and self.step not in decisions(opened.history.tables[opened.number], 0):
            raise RefusalError("That was no decision of this seat's.")
        async with club.moving_to(page, room):
            await room.open(page, lambda: opened.history.replay(opened.number, self.step))


class BackToReplay(Request):
    async def answer(self, club: Club, page: Page) -> None:
        room = club.own_room(page)

        def still_open() -> ReplayedHand:
            if not isinstance(room.session, ReplayedHand):
                raise RefusalError("That replay is over.", "no_game")
            return room.session

        async with club.moving_to(page, room):
            await room.open(page, still_open)


class Share(OfAHand):
    """Only the host can let somebody onto the server, so the others get the code alone."""

    async def answer(self, club: Club, page: Page) -> Json:
        opened = await self.opened(club, page)
        code = await club.workers.quick(code_of, opened.history.tables[opened.number])
        if page.role is not Role.HOST:
            return {"code": code}
        return {"code": code} | await link_with_code(club, club.key_to_share(code))
