"""What the player can do at the table. `display` shows it, and `flow` keeps the play going."""

from collections.abc import Callable

from textual import work

from hearts_env import IllegalMoveError
from hearts_env.cards import RANK_NAMES, Card
from hearts_env.position.legality import why_illegal
from hearts_game.coach.advice import Hint
from hearts_game.coach.looks import depth_at
from hearts_game.coach.search import Coach
from hearts_game.faces.tui.dialogs import Dialog
from hearts_game.faces.tui.drawing.canvas import Ink
from hearts_game.faces.tui.drawing.look import BAD
from hearts_game.faces.tui.keys import bindings
from hearts_game.faces.tui.pages.coaching import OptionsScreen, show_example
from hearts_game.faces.tui.pages.reading import GuideScreen
from hearts_game.faces.tui.pages.settings import SettingsScreen
from hearts_game.faces.tui.table.scores import ScoresScreen
from hearts_game.faces.tui.table.watching import WatchedTable
from hearts_game.positions.hands import PASS_SIZE
from hearts_game.text import words

_RANK_KEYS = dict(zip("23456789tjqka", range(13), strict=True)) | {"1": 8, "0": 8}


class TableScreen(WatchedTable):
    BINDINGS = bindings(
        {
            "left": "move(-1)",
            "right": "move(1)",
            "space up": "touch",
            "down": "put_back",
            "enter": "confirm",
            "p": "pass",
            "h": "hint",
            "w": "options",
            "e": "example",
            "c": "scores",
            "l": "last_trick",
            "f": "finish",
            "u": "undo",
            "s": "settings",
            "question_mark": "guide",
        }
        | {key: f"rank({rank})" for key, rank in _RANK_KEYS.items()}
    )

    def _say(self, text: object, ink: Ink = BAD) -> None:
        self._remark = (words.sentence(text), ink)
        self.repaint()

    def _point_at(self, card: Card | None) -> None:
        self.cursor, self._remark = card, None
        self.look_back(False)
        state = self.loop.state
        if card is not None and state.your_turn and (reason := why_illegal(state.view, card)):
            self._say(reason)

    def action_rank(self, rank: int) -> None:
        """Go round the cards of a rank: the playable ones, if there are any."""
        cards = [card for card in self.held if card % 13 == rank]
        if cards := [card for card in cards if not why_illegal(self.loop.state.view, card)] or cards:
            self._point_at(cards[(cards.index(self.cursor) + 1) % len(cards) if self.cursor in cards else 0])
        else:
            self._point_at(None)  # or the Enter that follows would play another card
            self._say(f"you hold no {RANK_NAMES[rank]}")

    def action_move(self, step: int) -> None:
        if self.cursor is not None:
            self._point_at(self.held[(self.held.index(self.cursor) + step) % len(self.held)])
        elif cards := [card for card in self.held if card in self.loop.state.view.legal] or list(self.held):
            self._point_at(cards[0 if step > 0 else -1])

    def action_touch(self) -> None:
        if self.cursor is None:
            self.action_move(1)
        elif self.looking_back:
            self.look_back(False)
        else:
            self.action_pick(self.cursor)

    def action_confirm(self) -> None:
        if len(self.loop.state.chosen) == PASS_SIZE:
            self.action_pass()
        else:
            self.action_touch()

    def action_put_back(self) -> None:
        if self.cursor in self.loop.state.chosen:
            self.action_touch()
        elif not self.loop.state.choosing_pass:
            self._point_at(None)

    def action_pick(self, card: Card) -> None:
        state, confirmed = self.loop.state, card == self.cursor or self.hearts.settings.one_click
        if card not in self.held:
            return None
        self._point_at(card)
        if state.choosing_pass:
            if len(state.chosen) == PASS_SIZE and card not in state.chosen:
                return self._say("you have chosen three cards; put one back first")
            kept = [other for other in state.chosen if other != card]
            self.loop.choose(kept if card in state.chosen else [*kept, card])
            self.hearts.show_notices()
            if self.hint and len(chosen := self.loop.state.chosen) == PASS_SIZE and not self.considered:
                self._fetch_hint(chosen)
        elif state.your_turn and why_illegal(state.view, card):
            self.hearts.chime()
        elif state.your_turn and confirmed:
            self.play_card(card)
        return None

    def play_card(self, card: Card) -> None:
        if not self.unjudged:
            self.note_move(self.loop.state.view, [card])
            self.loop.play(card)
            self.resume_play()

    def action_pass(self) -> None:
        if (state := self.loop.state).choosing_pass:
            self._try(self.loop.pass_chosen)
            if not self.loop.state.choosing_pass:
                self.note_move(state.view, state.chosen)

    def action_finish(self) -> None:
        if not self.unjudged:
            self._try(self.loop.finish_hand)

    def action_undo(self) -> None:
        def answered(choice: str | None) -> None:
            if choice == "Undo":
                self._try(self.loop.undo)

        if self.loop.undo_forfeits:
            self.app.push_screen(
                Dialog("Take back your move?", words.UNDO_WARNING, ("Undo", "Cancel")), answered
            )
        else:
            self._try(self.loop.undo)

    def _try(self, move: Callable[[], None]) -> None:
        try:
            move()
        except IllegalMoveError as error:
            self._say(error)
        else:
            self.cursor = self.unjudged = None
            self.resume_play()

    def action_last_trick(self) -> None:
        if self.loop.state.view.tricks:
            self.look_back(not self.looking_back)
        else:
            self._say("no trick has been taken yet")

    def action_hint(self) -> None:
        if self.hint:
            self.hint = None
            self.repaint()
        elif self.loop.state.your_turn:
            try:
                self.loop.note_hint()
            except IllegalMoveError as error:
                self._say(error)
                return
            chosen = self.loop.state.chosen
            self._fetch_hint(chosen if len(chosen) == PASS_SIZE else ())

    @work(exclusive=True, group="hint")
    async def _fetch_hint(self, chosen: tuple[Card, ...]) -> None:
        self._say("Expert is thinking", self.look.muted)
        view = self.loop.state.view
        depth = depth_at(self.hearts.store, view)
        self.hint = await self.hearts.run_in_thread(lambda: Coach().hint(view, chosen, depth))
        self._remark = None
        self.repaint()

    def action_options(self) -> None:
        def follow(deeper: Hint) -> None:
            self.hint = deeper

        if self.hint:
            self.app.push_screen(OptionsScreen(self.hint, self.considered, follow=follow))
        else:
            self._say("ask for a hint first")

    def action_example(self) -> None:
        if self.hint:
            show_example(self.app, self.hint, self.considered)
        else:
            self._say("ask for a hint first")

    def action_scores(self) -> None:
        self.app.push_screen(ScoresScreen(self.loop.history().tables, self.loop.state.view))

    def action_settings(self) -> None:
        if not self.loop.is_replay:
            self.app.push_screen(SettingsScreen())

    def action_guide(self) -> None:
        self.app.push_screen(GuideScreen(self.loop.state.view.rules))

    def action_leave(self, result: str = "") -> None:
        if self.looking_back:
            self.look_back(False)
        else:
            super().action_leave(result)
