"""Questions to the coach about one decision. A page can follow up only the last one that it was allowed."""

from abc import abstractmethod

from hearts_env import View
from hearts_game.coach.looks import depth_at, keep_look
from hearts_game.coach.search import DEPTHS
from hearts_game.faces.web.club import Club
from hearts_game.faces.web.page import Page
from hearts_game.faces.web.protocol import Json, RefusalError
from hearts_game.faces.web.requests.base import Cards, Request
from hearts_game.faces.web.requests.table import AtTheTable
from hearts_game.faces.web.searches.advice import Question, example_of, hint_for, options_of, reading_of
from hearts_game.positions.choices import checked_choice
from hearts_game.table.session import Session
from hearts_game.text import reading
from hearts_game.text.words import Names

_NOT_AGREED = "The coach is off until everybody at the table allows hints."


class ForTheCoach(Request):
    """It holds a place in the coach's queue."""

    waits_for_coach = True

    async def answer(self, club: Club, page: Page) -> Json:
        with club.coach.place(page):
            return await self.ask(club, page)

    @abstractmethod
    async def ask(self, club: Club, page: Page) -> Json: ...


class Hint(ForTheCoach, AtTheTable):
    async def ask(self, club: Club, page: Page) -> Json:
        room = club.room_of(page)

        def asked(session: Session, seat: int) -> Question:
            if not room.allows_coach():
                raise RefusalError(_NOT_AGREED, "forbidden")
            if not (state := session.state(seat)).your_turn:
                raise RefusalError("It is not your turn.")
            session.note_hint(seat)  # which the daily deal refuses
            return Question(state.view, room.names(seat), depth=depth_at(page.person.store, state.view))

        question = await room.move(page, self.at, asked)
        page.ask_about(question, as_long_as=room.allows_coach)
        return await club.coach.run(page, hint_for, question)


class Options(ForTheCoach):
    cards: Cards = []  # noqa: RUF012  # a choice in mind, after a hint
    deeper: bool = False  # by one step

    async def ask(self, club: Club, page: Page) -> Json:
        question = _last_question(page)
        if self.cards and not page.keep_note:
            question = question._replace(cards=checked_choice(question.view, self.cards))
        if self.deeper:
            question = question._replace(depth=next((n for n in DEPTHS if n > question.depth), DEPTHS[-1]))
        page.question = question
        return await listed_options(club, page)


class ShowMe(ForTheCoach):
    cards: Cards

    async def ask(self, club: Club, page: Page) -> Json:
        if example := await club.coach.run(page, example_of, _last_question(page), self.cards):
            return example
        raise RefusalError("Choose one of the options other than the pick.")


class ReadTable(ForTheCoach):
    async def ask(self, club: Club, page: Page) -> Json:
        room = club.room_of(page)
        async with room.reading():
            session, seat = room.seated(page)
            if not room.allows_coach():
                raise RefusalError(_NOT_AGREED, "forbidden")
            view, names = session.state(seat).view, room.names(seat)
        return await club.coach.run(page, reading_of, view, names)


class ReadPuzzle(ForTheCoach):
    async def ask(self, club: Club, page: Page) -> Json:
        view, names = posed(page), Names(page.person.store.settings.names)
        read = await club.coach.run(page, reading_of, view, names)
        return read | {"so_far": reading.so_far(view, names).splitlines()}


async def listed_options(club: Club, page: Page) -> Json:
    """A verdict on a past decision is kept, so that a deeper one replaces it everywhere."""
    keep, asked, store = page.keep_note, _last_question(page), page.person.store

    def deepest() -> Question:
        keep_look(store, asked.view, asked.depth)  # first, so that a hint that waits behind it agrees
        return asked._replace(depth=max(asked.depth, depth_at(store, asked.view)))

    question = await club.workers.quick(deepest)
    if page.question is asked:
        page.question = question
    options, note = await club.coach.run(page, options_of, question)
    if keep and note:
        await club.workers.quick(keep, note)
    return options


def posed(page: Page) -> View:
    if page.puzzle is None:
        raise RefusalError("No puzzle has been set.")
    return page.puzzle


def _last_question(page: Page) -> Question:
    if page.question is None:
        raise RefusalError("Ask about a decision first.")
    if not page.may_follow_up():
        raise RefusalError(_NOT_AGREED, "forbidden")
    return page.question
