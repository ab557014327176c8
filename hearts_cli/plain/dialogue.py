"""One hand as questions and answers."""

import functools
from collections.abc import Callable

from hearts_cli.coach import guide
from hearts_cli.coach.search import Coach
from hearts_cli.game import words
from hearts_cli.game.hands import PASS_SIZE
from hearts_cli.game.opponents import Opponents
from hearts_cli.game.session import Replay, Session
from hearts_cli.game.words import SEATS
from hearts_cli.plain import reports
from hearts_cli.plain.lines import parse_cards, read_line, tell
from hearts_env import IllegalMoveError, InvalidCardError
from hearts_env.cards import Card, card_name, card_names

Commands = dict[str, tuple[Callable[[], None], str]]  # a word, what it does, and its line of help


class Dialogue:
    """Quitting raises `EOFError`, as the end of input does."""

    def __init__(self, session: Session, *, hand_scores: bool = True) -> None:
        self.session, self._hand_scores = session, hand_scores
        self._opponents = Opponents(session.opponents)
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
        table = self.session.table
        heading = f"Hand {table.hand_number + 1}. {words.PASSES[table.pass_offset]}."
        tell("", f"{heading} Totals: {reports.by_seat(table.scores)}.")
        while not self.session.table.hand_over:
            self.tell_notices()
            if self.session.your_turn:
                self._answer(read_line(self._question()))
            else:
                self._move(self._opponents.choose(self.session.table), self.session.advance)
        reports.tell_hand_end(self.session.table)

    def tell_notices(self) -> None:
        """Called before every move."""

    def _question(self) -> str:
        table, chosen = self.session.table, self.session.chosen
        held = f"Your cards: {card_names(card for card in table.view().hand if card not in chosen)}"
        if table.passing:
            more = words.counted(PASS_SIZE - len(chosen), "more card" if chosen else "card")
            asked = f"Pass {more} to {SEATS[table.pass_offset]}:"
            if len(chosen) == PASS_SIZE:  # picked in the full-screen game, or back from an undo
                asked = "Type pass to pass them, or undo to choose again:"
            return "\n".join([held, *[f"Chosen: {card_names(chosen)}"] * bool(chosen), asked])
        trick = f"On the table: {reports.plays(table.trick)}" if table.trick else "You lead"
        lines = [f"Trick {len(table.plays) // 4 + 1}. {words.hearts_state(table)}. {trick}."]
        if self._hand_scores and any(table.points):
            lines.append(f"Points this hand: {reports.by_seat(table.points)}.")
        if self.session.can_finish:
            lines.append("No card can change the score now; finish ends the hand.")
        return "\n".join([*lines, held, f"Play one of {card_names(table.legal)}:"])

    def _answer(self, line: str) -> None:
        word = {"?": "help", "h": "hint", "q": "quit", "exit": "quit"}.get(line.lower(), line.lower())
        try:
            if word in self.commands:
                self.commands[word][0]()
            elif word == "pass" and self.session.choosing_pass:
                self.session.pass_chosen()
            elif line:
                self._take_cards(parse_cards(line))
        except InvalidCardError as error:
            tell(f"{error}. Type help for the commands.")
        except IllegalMoveError as error:
            tell(words.sentence(error))

    def _take_cards(self, cards: list[Card]) -> None:
        if self.session.choosing_pass:
            self.session.choose([*self.session.chosen, *cards])
            if len(self.session.chosen) == PASS_SIZE:
                tell(f"You pass {card_names(self.session.chosen)}.")
                self.session.pass_chosen()
        elif len(cards) == 1:
            self._move(cards[0], self.session.play)
        else:
            tell("Play one card at a time.")

    def _move(self, card: Card, make: Callable[[Card], None]) -> None:
        table = self.session.table
        seat, passing, verb = table.turn, table.passing, "play" if table.trick else "lead"
        make(card)
        if not passing:
            tell(f"{words.does(seat, verb)} {card_name(card)}.")
            if not table.trick:
                tell(words.trick_taken(table.tricks[-1], table.rules), "")
        elif not table.passing:
            tell(words.received(table), "")

    def _hint(self) -> None:
        reports.tell_hint(self.coach.hint(self.session.table))

    def _last_trick(self) -> None:
        table = self.session.table
        if not table.tricks:
            raise IllegalMoveError("no trick has been taken yet")
        last = table.tricks[-1]
        tell(f"Last trick: {reports.plays(last.plays)}. {words.trick_taken(last, table.rules)}")

    def _finish(self) -> None:
        self.session.finish_hand()

    def _undo(self) -> None:
        if isinstance(self.session, Replay):
            self.session.undo()
        elif self.session.chosen:
            self.session.choose([])
        else:
            raise IllegalMoveError("a card cannot be taken back in a game, only in a replay")

    def _rules(self) -> None:
        tell(*(f"{heading}: {text}" for heading, text in guide.rules_in_force(self.session.table.rules)))

    def _help(self) -> None:
        tell("Type a card as its rank and suit, such as QS or 10h. For a pass, type up to three. Or type:")
        tell(*(f"  {word:8}{meaning}" for word, (_, meaning) in self.commands.items()))

    def _quit(self) -> None:
        raise EOFError


def replay(session: Replay) -> None:
    tell("", "This is a replay, which does not count. Type undo to take a card back, or quit to leave it.")
    try:
        Dialogue(session).play_hand()
        tell(words.replay_outcome(session.table, session.original))
    except EOFError:
        tell("The replay is over.")
