"""One hand as questions and answers."""

import functools
from collections.abc import Callable

from hearts_cli.coach import guide
from hearts_cli.coach.search import Coach
from hearts_cli.game import words
from hearts_cli.game.events import BotTurn, CardPlayed, HandOver, PassReceived, YourTurn
from hearts_cli.game.hands import PASS_SIZE
from hearts_cli.game.loop import TurnLoop
from hearts_cli.game.session import Replay
from hearts_cli.game.words import SEATS
from hearts_cli.plain import reports
from hearts_cli.plain.lines import parse_cards, read_line, tell
from hearts_env import IllegalMoveError, InvalidCardError
from hearts_env.cards import Card, card_names

Commands = dict[str, tuple[Callable[[], None], str]]  # a word, what it does, and its line of help


class Dialogue:
    """Quitting raises `EOFError`, as the end of input does."""

    def __init__(self, loop: TurnLoop, *, hand_scores: bool = True) -> None:
        self.loop, self._hand_scores = loop, hand_scores
        self.commands: Commands = {
            "hint": (self._hint, "Expert's choice, and what the other cards cost"),
            "last": (self._last_trick, "the last trick"),
            "finish": (self._finish, "end the hand, once no card can change the score"),
            "undo": (self._undo, "put back the cards chosen for a pass; in a replay, take back a card"),
            "rules": (self._rules, "the rules in force"),
            "help": (self._help, "this list"),
            "quit": (self._quit, "stop"),
        }

    @functools.cached_property
    def coach(self) -> Coach:
        return Coach()

    def play_hand(self) -> None:
        view = self.loop.state.view
        heading = f"Hand {view.hand_number + 1}. {words.PASSES[view.pass_offset]}."
        tell("", f"{heading} Totals: {reports.by_seat(view.scores)}.")
        for event in self.loop.events():
            match event:
                case YourTurn():
                    self.tell_notices()
                    self._answer(read_line(self._question()))
                case BotTurn():
                    self.tell_notices()
                case PassReceived():
                    tell(words.received(event.view), "")
                case CardPlayed():
                    reports.tell_card(event)
                case HandOver():
                    reports.tell_hand_end(event.hand)

    def tell_notices(self) -> None:
        """Called before every move."""

    def _question(self) -> str:
        state = self.loop.state
        view, chosen = state.view, state.chosen
        held = f"Your cards: {card_names(card for card in view.hand if card not in chosen)}"
        if view.passing:
            more = words.counted(PASS_SIZE - len(chosen), "more card" if chosen else "card")
            asked = f"Pass {more} to {SEATS[view.pass_offset]}:"
            if len(chosen) == PASS_SIZE:  # picked in the full-screen game, or back from an undo
                asked = "Type pass to pass them, or undo to choose again:"
            return "\n".join([held, *[f"Chosen: {card_names(chosen)}"] * bool(chosen), asked])
        trick = f"On the table: {reports.plays(view.trick)}" if view.trick else "You lead"
        lines = [f"Trick {len(view.plays) // 4 + 1}. {words.hearts_state(view)}. {trick}."]
        if self._hand_scores and any(view.points):
            lines.append(f"Points this hand: {reports.by_seat(view.points)}.")
        if state.can_finish:
            lines.append("No card can change the score now; finish ends the hand.")
        return "\n".join([*lines, held, f"Play one of {card_names(view.legal)}:"])

    def _answer(self, line: str) -> None:
        word = {"?": "help", "h": "hint", "q": "quit", "exit": "quit"}.get(line.lower(), line.lower())
        try:
            if word in self.commands:
                self.commands[word][0]()
            elif word == "pass" and self.loop.state.choosing_pass:
                self.loop.pass_chosen()
            elif line:
                self._take_cards(parse_cards(line))
        except InvalidCardError as error:
            tell(f"{error}. Type help for the commands.")
        except IllegalMoveError as error:
            tell(words.sentence(error))

    def _take_cards(self, cards: list[Card]) -> None:
        state = self.loop.state
        if state.choosing_pass:
            self.loop.choose(chosen := [*state.chosen, *cards])
            if len(chosen) == PASS_SIZE:
                tell(f"You pass {card_names(chosen)}.")
                self.loop.pass_chosen()
        elif len(cards) == 1:
            self.loop.play(cards[0])
        else:
            tell("Play one card at a time.")

    def _hint(self) -> None:
        reports.tell_hint(self.coach.hint(self.loop.state.view))

    def _last_trick(self) -> None:
        view = self.loop.state.view
        if not view.tricks:
            raise IllegalMoveError("no trick has been taken yet")
        last = view.tricks[-1]
        tell(f"Last trick: {reports.plays(last.plays)}. {words.trick_taken(last, view.rules)}")

    def _finish(self) -> None:
        self.loop.finish_hand()

    def _undo(self) -> None:
        if self.loop.state.chosen:
            self.loop.choose([])
        else:
            self.loop.undo()

    def _rules(self) -> None:
        tell(*(f"{heading}: {text}" for heading, text in guide.rules_in_force(self.loop.state.view.rules)))

    def _help(self) -> None:
        tell("Type a card as its rank and suit, such as QS or 10h. For a pass, type up to three. Or type:")
        tell(*(f"  {word:8}{meaning}" for word, (_, meaning) in self.commands.items()))

    def _quit(self) -> None:
        raise EOFError


def replay(session: Replay) -> None:
    tell("", "This is a replay, which does not count. Type undo to take a card back, or quit to leave it.")
    try:
        loop = TurnLoop(session)
        Dialogue(loop).play_hand()
        tell(words.replay_outcome(loop.history().tables[-1], session.original))
    except EOFError:
        tell("The replay is over.")
