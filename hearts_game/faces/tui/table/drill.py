"""Practice: the table, stopped at one of the player's own mistakes."""

from collections.abc import Sequence

from textual import work

from hearts_env.cards import SUIT_SYMBOLS, Card
from hearts_game.coach.progress.drill import Drill
from hearts_game.coach.reading import still_out
from hearts_game.faces.loop import TurnLoop
from hearts_game.faces.tui.dialogs import Dialog
from hearts_game.faces.tui.drawing.bars import Key
from hearts_game.faces.tui.drawing.canvas import Ink
from hearts_game.faces.tui.drawing.felt import Felt
from hearts_game.faces.tui.drawing.look import ACCENT, BAD, GOOD
from hearts_game.faces.tui.keys import bindings
from hearts_game.faces.tui.pages.coaching import HINT_KEYS
from hearts_game.faces.tui.table.table import TableScreen
from hearts_game.positions.hands import PASS_SIZE
from hearts_game.storage.bot_names import PERSON
from hearts_game.text import advice, reading


class DrillScreen(TableScreen):
    BINDINGS = bindings({"n": "next"})

    def __init__(self, drill: Drill) -> None:
        self._drill, self._puzzle = drill, drill.puzzles[0]
        super().__init__(TurnLoop(self._puzzle.session()))
        self._answered = False

    @property
    def players(self) -> tuple[str, ...]:
        return (PERSON,) * 4

    def _titles(self) -> tuple[str, tuple[str, Ink]]:
        return "Practice", (advice.standing(self._drill), self.look.muted)

    def _paint_corner(self, felt: Felt) -> None:
        view = self.loop.state.view
        if self.hint or not view.tricks:
            return super()._paint_corner(felt)
        suits = (f"{SUIT_SYMBOLS[suit]} {reading.ranks(out)}" for suit, out in enumerate(still_out(view)))
        return felt.aside("Still out", "\n".join(suits))

    def _message(self) -> tuple[str, Ink]:
        text, ink = super()._message()
        if self._answered or self._remark or self.looking_back:
            return text, ink
        return f"{advice.question(self._puzzle)}\n{text.splitlines()[-1]}", ACCENT

    def _keys(self) -> list[Key]:
        leave = Key("Esc", "Home", "leave")
        if self.hint:
            return [Key("Enter", "Next", "next"), *HINT_KEYS, leave]
        kept = [key for key in super()._keys() if key.action not in ("hint", "undo", "guide", "leave")]
        return [*kept, Key("W", "So far", "options"), Key("N", "Skip", "next"), leave]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("hint", "undo", "finish") and not (
            self._answered and action in ("pick", "pass")
        )

    def action_options(self) -> None:
        """Before the answer, recall the hand, which the player has long forgotten."""
        if self.hint:
            return super().action_options()
        so_far = reading.so_far(self.loop.state.view, self.look.names)
        self.app.push_screen(Dialog("The hand so far", so_far or "No trick has been played."))
        return None

    def action_touch(self) -> None:
        if not self._answered:
            super().action_touch()

    def action_confirm(self) -> None:
        if self._answered:
            self.action_next()
        else:
            super().action_confirm()

    def play_card(self, card: Card) -> None:
        self._answered = True
        self._judge([card])

    def action_pass(self) -> None:
        if len(chosen := self.loop.state.chosen) == PASS_SIZE:
            self._answered = True
            self._judge(chosen)
        else:
            super().action_pass()

    @work(group="answer")
    async def _judge(self, cards: Sequence[Card]) -> None:
        self._say("The coach is thinking", self.look.muted)
        self.hint = verdict = await self.hearts.run_in_thread(lambda: self._drill.answer(cards))
        feedback = advice.feedback(self._puzzle, verdict, self.look.names)
        self._remark = feedback, BAD if verdict.is_mistake else GOOD
        self.repaint()

    def action_next(self) -> None:
        if not self._answered:
            self._drill.skip()
        elif not self.hint:  # the answer is still being judged
            return
        if not self._drill.puzzles:
            self.app.notify(advice.ALL_SOLVED)
            self.dismiss("")
            return
        self._puzzle, self._answered, self.cursor = self._drill.puzzles[0], False, None
        self.loop = TurnLoop(self._puzzle.session())
        self.resume_play()
