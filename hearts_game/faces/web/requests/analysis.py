"""A position from any game, entered by tapping its cards."""

from typing import Annotated, Literal

from pydantic import Field

from hearts_env import HeartsError, Rules
from hearts_env.cards import card_names
from hearts_game.faces.web.club import Club
from hearts_game.faces.web.page import Page
from hearts_game.faces.web.protocol import Json, RefusalError
from hearts_game.faces.web.requests.base import CardId, Request
from hearts_game.faces.web.requests.coaching import ForTheCoach, listed_options
from hearts_game.faces.web.rooms.pictures import rules_sentence
from hearts_game.faces.web.searches.advice import Question
from hearts_game.positions.knowledge import deck
from hearts_game.positions.reported import FieldError, Report, directions, reported_view
from hearts_game.text import words
from hearts_game.text.words import Names

_Tapped = Annotated[list[CardId], Field(max_length=52)]
_FIELDS = {
    "hand": "your hand",
    "pass": "the pass",
    "passed": "your pass",
    "received": "the pass to you",
    "plays": "the play",
    "scores": "the score",
}


class AnalysisForm(Request):
    async def answer(self, club: Club, page: Page) -> Json:
        rules = _rules(club, page)
        return {
            "deck": deck(rules),
            "directions": directions(rules),
            "rules": rules_sentence(rules),
        }


class Analyse(ForTheCoach):
    hand: _Tapped
    direction: Literal["left", "right", "across", "none"]
    passed: _Tapped
    received: _Tapped
    plays: _Tapped
    scores: Annotated[list[Annotated[int, Field(ge=-9999, le=9999)]], Field(min_length=4, max_length=4)]
    leader: Literal["you", "left", "across", "right"] | None = None

    async def ask(self, club: Club, page: Page) -> Json:
        hand, passed, received, plays = map(card_names, (self.hand, self.passed, self.received, self.plays))
        scores = " ".join(map(str, self.scores))
        report = Report(hand, self.direction, passed, received, plays, scores, self.leader)
        await club.house.ready.wait()
        try:
            view, in_mind = await club.workers.slow(reported_view, report, _rules(club, page))
        except HeartsError as error:  # which tells only of what was sent
            said = f"{_FIELDS[error.field]} {error.fault}" if isinstance(error, FieldError) else error
            raise RefusalError(words.sentence(said), "impossible") from None
        page.ask_about(Question(view, Names(), in_mind))
        return await listed_options(club, page)


def _rules(club: Club, page: Page) -> Rules:
    return club.plan.options.rules or page.person.store.settings.rules
