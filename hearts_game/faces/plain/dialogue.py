"""One hand as questions and answers."""

import contextlib
from collections.abc import Sequence

from hearts_env import IllegalMoveError, InvalidCardError, View
from hearts_env.cards import Card, card_names
from hearts_env.position.public import Trick
from hearts_env.position.render.rulebook import rules_in_force
from hearts_game.coach.example import typical_example
from hearts_game.coach.reading import read_table
from hearts_game.coach.search import Coach
from hearts_game.coach.speaking_up import objection
from hearts_game.faces.loop import YOU, TurnLoop, YourTurn
from hearts_game.faces.plain import coaching, reports
from hearts_game.faces.plain.commands import Commands, run_command
from hearts_game.faces.plain.lines import (
    Quit,
    depth_of,
    holding,
    names,
    parse_cards,
    read_line,
    style,
    tell,
    tell_notices,
    tell_paragraphs,
)
from hearts_game.positions.choices import checked_choice
from hearts_game.positions.hands import PASS_SIZE
from hearts_game.table.events import CardPlayed, PassReceived, TrickTaken
from hearts_game.table.game import Replay
from hearts_game.table.history import History
from hearts_game.text import advice, reading, words


def looking_commands(loop: TurnLoop) -> Commands:
    """Return the commands that only look at the table."""

    def last_trick(_: str) -> None:
        view = loop.state.view
        if not view.tricks:
            raise IllegalMoveError("no trick has been taken yet")
        reports.tell_trick("Last trick", view.tricks[-1], view.rules)

    def read(_: str) -> None:
        tell_paragraphs(reading.paragraphs(read_table(loop.state.view), loop.state.view, names()))

    def score(_: str) -> None:
        view = loop.state.view
        reports.tell_score_sheet(loop.history().tables, view.scores)
        if style().hand_scores and not view.hand_over:
            tell(f"Points this hand: {reports.by_seat(view.points)}.")

    return {
        "read": (read, "the cards still out, known voids, and who probably has QS"),
        "last": (last_trick, "the last trick"),
        "score": (score, "the score sheet"),
        "rules": (lambda _: tell_paragraphs(rules_in_force(loop.state.view.rules)), "the rules in force"),
    }


class Dialogue:
    """Quitting raises `Quit`, as the end of input does."""

    def __init__(self, loop: TurnLoop) -> None:
        self.loop, self.coach, self._last_line = loop, Coach(), ""
        advising: Commands = {
            "hint": (self._hint, "Expert's choice, and what the others cost; hint deeper searches further"),
            "why": (self._why, "why QS: one likely deal, played out with that choice and with Expert's"),
        }
        self.commands: Commands = {
            **(advising if loop.coached else {}),
            **looking_commands(loop),
            "pass": (self._pass, "pass the three cards that are chosen, or those that follow"),
            "finish": (lambda _: loop.finish_hand(), "end the hand, once the rest is certain"),
            "undo": (self._undo, "put back the cards chosen for a pass, or take back your last choice"),
        }

    def play_hand(self) -> None:
        view = self.loop.state.view
        passing = f"{words.PASSES[view.pass_offset]}."
        heading = f"Hand {view.hand_number + 1}. {passing} Totals: {reports.by_seat(view.scores)}."
        tell("", passing if self.loop.day else heading)  # a daily deal's number only sets its pass
        reports.tell_house_rules(view.rules)
        for event in self.loop.events():
            tell_notices()
            match event:
                case YourTurn():
                    self.explain()
                    self._answer(read_line(self._question()))
                case PassReceived():
                    tell(words.received(self.loop.state.view, names()), "")
                case CardPlayed(seat, card, led):
                    tell(words.card_played(seat, card, names(), led=led))
                case TrickTaken(plays, winner):
                    tell(words.trick_taken(Trick(plays, winner), view.rules, names()), "")
        reports.tell_hand_end(self.loop.state.view)
        self.explain()

    def explain(self) -> None:
        """Called before each question, and when the hand is over."""

    def _question(self) -> str:
        state = self.loop.state
        view, chosen = state.view, state.chosen
        held = f"Your cards: {holding(card for card in view.hand if card not in chosen)}"
        if view.passing:
            more = words.counted(PASS_SIZE - len(chosen), "more card" if chosen else "card")
            asked = f"Pass {more} to {names()[view.pass_offset]}:"
            if len(chosen) == PASS_SIZE:  # picked in the full-screen game, or back from an undo
                asked = "Type pass to pass them, or undo to choose again:"
            return f"{held}\nChosen: {card_names(chosen)}\n{asked}" if chosen else f"{held}\n{asked}"
        lines = [reports.trick_so_far(view)]
        if style().hand_scores and any(view.points):
            lines.append(f"Points this hand: {reports.by_seat(view.points)}.")
        if warning := reading.moon_warning(view, names(), count=style().hand_scores):
            lines.append(warning)
        if state.can_finish:
            lines.append(f"{words.finish_offer(view, names())}; finish ends the hand.")
        return "\n".join([*lines, held, f"Play one of {holding(view.legal)}:"])

    def _answer(self, line: str) -> None:
        if line.lower() in ("help", "?"):
            tell(
                "Type a card as its rank and suit, such as QS or 10h. For a pass, type up to three. Or type:"
            )
        try:
            if line and not run_command(self.commands, line):
                self._take_cards(parse_cards(line))
        except InvalidCardError as error:
            tell(f"{error}. Type help for the commands.")
        except IllegalMoveError as error:
            tell(words.sentence(error))
        self._last_line = line.lower()

    def _take_cards(self, cards: list[Card]) -> None:
        state = self.loop.state
        if state.choosing_pass:
            self.loop.choose(chosen := [*state.chosen, *cards])
            if len(chosen) == PASS_SIZE:
                self._pass("")
        elif len(cards) == 1:
            self.loop.play(cards[0])
            self._speak_up(state.view, cards)
        else:
            tell("Play one card at a time.")

    def _pass(self, typed: str) -> None:
        state = self.loop.state
        if typed and state.choosing_pass:
            return self._take_cards(parse_cards(typed))
        self.loop.pass_chosen()
        tell(f"You pass {card_names(state.chosen)}.")
        return self._speak_up(state.view, state.chosen)

    def _speak_up(self, before: View, cards: Sequence[Card]) -> None:
        speaks = style().coach_speaks and self.loop.coached
        if speaks and (verdict := objection(self.coach, before, cards, depth_of(before))):
            warning = f" {words.UNDO_WARNING}" if self.loop.undo_forfeits else ""
            tell(f"Coach: {reading.objection(verdict, names())}{warning}")
            while (
                line := read_line("Type undo to take it back, or press Enter to play on:")
            ).lower() != "undo":
                if not line:
                    return
                run_command(looking_commands(self.loop), line)
            self.loop.undo()

    def _hint(self, typed: str) -> None:
        self.loop.note_hint()
        view = self.loop.state.view
        hint = self.coach.hint(view, depth=depth_of(view))
        if typed.lower() == "deeper":
            hint = coaching.tell_deeper(hint, self.coach)
        elif label := advice.depth(hint):
            tell(label)
        coaching.tell_hint(hint)

    def _why(self, typed: str) -> None:
        view = self.loop.state.view
        cards = typed_choice(view, typed)
        self.loop.note_hint()  # the answer names Expert's choice
        verdict = self.coach.verdict(view, cards, depth_of(view))
        tell(advice.remark(verdict.compare(verdict.yours), names()))
        if verdict.yours is not verdict.pick:
            coaching.tell_example(typical_example(verdict, verdict.yours))

    def _undo(self, _: str) -> None:
        if self.loop.undo_forfeits and self._last_line != "undo":
            tell(f"{words.UNDO_WARNING} Type undo again to go ahead.")
        else:
            self.loop.undo()


def typed_choice(view: View, typed: str) -> tuple[Card, ...]:
    return checked_choice(view, parse_cards(typed) if typed else [])


def replay(session: Replay) -> History | None:
    """Return the hand as it is played this time, if it is played to its end."""
    tell("", "This is a replay, which does not count. Type undo to take a card back, or quit to leave it.")
    try:
        with contextlib.closing(TurnLoop(session)) as loop:
            Dialogue(loop).play_hand()
    except Quit:
        tell("The replay is over.")
        return None
    tell(words.replay_outcome(loop.history().tables[-1], session.original, YOU))
    return loop.history()
