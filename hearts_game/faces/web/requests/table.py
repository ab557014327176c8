"""What a person can do at a table."""

import contextlib
from abc import abstractmethod
from typing import Annotated

from pydantic import Field

from hearts_env.cards import Card
from hearts_game.coach.looks import depth_at
from hearts_game.faces.web.club import Club
from hearts_game.faces.web.page import Page
from hearts_game.faces.web.protocol import Json, RefusalError
from hearts_game.faces.web.requests.base import CardId, Cards, Request, Word
from hearts_game.faces.web.rooms.audience import Hold
from hearts_game.faces.web.rooms.pictures import rules_sentence
from hearts_game.faces.web.rooms.room import Room
from hearts_game.faces.web.searches.advice import Question, objection_to
from hearts_game.positions.hands import PASS_SIZE
from hearts_game.table.game import Game
from hearts_game.table.session import Session


class AtTheTable(Request):
    at: Word  # the stamp of the frame that it answers, so that a late or repeated request is refused


class Move(AtTheTable):
    async def answer(self, club: Club, page: Page) -> None:
        room = club.room_of(page)

        def made(session: Session, seat: int) -> tuple[Hold, Question] | None:
            if room.held:
                raise RefusalError("The table is waiting for the coach's word on your last move.")
            before = session.state(seat).view if self.choice and room.speaks_up(page) else None
            self.make(session, seat)
            if before is None or len(before.legal) < 2:
                return None
            room.held, depth = Hold(), depth_at(page.person.store, before)
            return room.held, Question(before, room.names(seat), self.choice, depth)

        if held := await room.move(page, self.at, made):
            club.house.start(_speak_up(club, page, room, *held))

    @property
    def choice(self) -> tuple[Card, ...]:
        """The cards that the coach may object to."""
        return ()

    @abstractmethod
    def make(self, session: Session, seat: int) -> None: ...


class Choose(Move):
    """Keep the cards picked so far, so that a reload does not lose them."""

    cards: Cards

    def make(self, session: Session, seat: int) -> None:
        session.choose(seat, self.cards)


class Pass(Move):
    cards: Annotated[list[CardId], Field(min_length=PASS_SIZE, max_length=PASS_SIZE)]

    @property
    def choice(self) -> tuple[Card, ...]:
        return tuple(self.cards)

    def make(self, session: Session, seat: int) -> None:
        session.choose(seat, self.cards)
        session.pass_chosen(seat)


class Play(Move):
    card: CardId

    @property
    def choice(self) -> tuple[Card, ...]:
        return (self.card,)

    def make(self, session: Session, seat: int) -> None:
        session.play(seat, self.card)


class Finish(Move):
    def make(self, session: Session, seat: int) -> None:
        session.finish_hand(seat)


class Undo(AtTheTable):
    async def answer(self, club: Club, page: Page) -> None:
        room = club.room_of(page)
        if not room.allows_undo(page):
            raise RefusalError("No move can be taken back at this table.", "forbidden")
        await room.move(page, self.at, room.undo)


class GoOn(AtTheTable):
    async def answer(self, club: Club, page: Page) -> None:
        await club.room_of(page).go_on(page, self.at)
        club.judge.wake(page)


class PlayOn(AtTheTable):
    """Let a move stand, whatever the coach says of it."""

    async def answer(self, club: Club, page: Page) -> None:
        room = club.room_of(page)
        await room.move(page, self.at, lambda *_: room.release())


class ScoreSheet(Request):
    async def answer(self, club: Club, page: Page) -> Json:
        room = club.room_of(page)
        async with room.reading():
            session, seat = room.seated(page)
            hands, rules = session.finished_hands if isinstance(session, Game) else [], session.table.rules
            return {
                "seat": seat,
                "names": list(room.names(seat)),
                "hands": [{"points": hand.points, "moon": hand.shooter} for hand in hands],
                "totals": session.table.scores,
                "target": rules.target,
                "rules": rules_sentence(rules),
            }


class Leave(Request):
    async def answer(self, club: Club, page: Page) -> None:
        await club.leave(page, for_good=True)


async def _speak_up(club: Club, page: Page, room: Room, hold: Hold, question: Question) -> None:
    """The table goes on unless the coach objects, even if the coach is too busy or has failed."""
    said = ""
    try:
        with contextlib.suppress(RefusalError), club.coach.place(page):
            said = await club.coach.run(page, objection_to, question)
    finally:
        if room.held is hold:
            async with room.changing():
                hold.why = said
                if room.held is hold and not said:
                    room.release()
