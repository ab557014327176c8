"""The table: what it shows, and what the player can do at it. `flow` keeps the play going."""

from collections.abc import Callable
from typing import ClassVar

from textual import events, work
from textual.binding import BindingType

from hearts_cli.game import words
from hearts_cli.game.coach import Coach, Hint
from hearts_cli.game.hands import PASS_SIZE, YOU
from hearts_cli.game.play import Game, Replay
from hearts_cli.game.words import SEATS
from hearts_cli.tui.canvas import Canvas, Ink
from hearts_cli.tui.cards import Frame
from hearts_cli.tui.felt import Felt, HandCard, ShownTrick
from hearts_cli.tui.flow import FlowScreen
from hearts_cli.tui.layout import arrange
from hearts_cli.tui.look import ACCENT, BAD, GOOD, TEXT
from hearts_cli.tui.painted import Key, bindings, paint_keys, paint_too_small
from hearts_env import IllegalMoveError
from hearts_env.cards import Card, card_name

_RANK_KEYS = dict(zip("23456789tjqka", range(13), strict=True)) | {"1": 8, "0": 8}


class TableScreen(FlowScreen):
    BINDINGS: ClassVar[list[BindingType]] = bindings(
        {
            "left": "move(-1)",
            "right": "move(1)",
            "space up": "touch",
            "down": "put_back",
            "enter": "confirm",
            "p": "pass",
            "h": "hint",
            "l": "last_trick",
            "f": "finish",
            "u": "undo",
            "s": "settings",
            "question_mark": "guide",
        }
    )

    cursor: Card | None = None  # in play, the selected card
    hint: Hint | None = None
    _remark: tuple[str, Ink] | None = None

    @property
    def held(self) -> tuple[Card, ...]:
        return self.sitting.table.hands[YOU]

    def position_changed(self) -> None:
        table = self.sitting.table
        self._remark = self.hint = None
        self.workers.cancel_group(self, "hint")
        if self.cursor not in (table.legal if self.sitting.your_turn else self.held):
            self.cursor = None
        if self.sitting.your_turn and len(table.legal) == 1:
            self.cursor = table.legal[0]

    def paint(self, canvas: Canvas) -> None:
        table = self.sitting.table
        if not (layout := arrange(canvas.width, canvas.height, len(table.deal[YOU]))):
            return paint_too_small(canvas)
        felt, trick = Felt(canvas, self.look, layout), self.moving or ShownTrick(table.trick)
        felt.backs(table)
        turn = None if table.hand_over else table.turn
        felt.plates(table, ("", *self.sitting.opponents), turn, hand_scores=self.hearts.settings.hand_scores)
        felt.message(*self._message())
        if table.tricks:
            felt.last_trick(table.tricks[-1])
        if table.passing:
            felt.pass_tray(table, self.sitting.chosen or table.passes[YOU], button=self.sitting.choosing_pass)
        else:
            felt.trick(ShownTrick(*table.tricks[-1]) if self.looking_back else trick)
        held = self._hand_cards()
        if self.hint:
            felt.annotate(held, self.hint.advice, self.hint.best)
        felt.hand(held, self.cursor)
        title = f"{'Replay of hand' if isinstance(self.sitting, Replay) else 'Hand'} {table.hand_number + 1}"
        unsaved = isinstance(self.sitting, Game) and self.hearts.home.unsaved
        aside = ("Not saved", BAD) if unsaved else (f"Game to {table.rules.target}", self.look.muted)
        felt.status(table, trick.plays, title, aside)
        if self.looking_back:
            canvas.spot(canvas.region, "last_trick")
        return paint_keys(canvas, self.look, self._keys())

    def _hand_cards(self) -> list[HandCard]:
        sitting, view = self.sitting, self.sitting.table.view(YOU)
        fresh = () if any(play.seat == YOU for play in view.plays) else view.received
        selected = sitting.chosen if view.passing else (self.cursor,)
        held = []
        for card in self.held:
            dimmed = sitting.your_turn and card not in view.legal
            raised = card in selected and not dimmed
            frame = Frame.RECEIVED if card in fresh else Frame.SELECTED if raised else Frame.PLAIN
            held.append(HandCard(card, frame, raised, dimmed))
        return held

    def _message(self) -> tuple[str, Ink]:
        sitting, table = self.sitting, self.sitting.table
        if self.looking_back:
            last = table.tricks[-1]
            return (
                f"The last trick: {SEATS[last.plays[0].seat]} led. {words.trick_taken(last, table.rules)}",
                ACCENT,
            )
        if self._remark:
            return self._remark
        if self.moving and self.moving.winner is not None:
            return words.trick_taken(table.tricks[-1], table.rules), TEXT
        if self.hint:
            asked = self.cursor in self.hint.advice.cards and self.cursor not in self.hint.best
            remark = self.hint.remark(self.cursor) if asked and self.cursor is not None else ""
            return f"{self.hint.headline()}\n{remark}".strip(), GOOD
        if sitting.choosing_pass:
            left, taker = PASS_SIZE - len(sitting.chosen), SEATS[table.pass_offset]
            more = words.counted(left, "more card" if sitting.chosen else "card")
            return f"Choose {more} to pass to {taker}." if left else f"Press Enter to pass to {taker}.", TEXT
        if table.passing:
            return "The others are choosing their cards.", self.look.muted
        if sitting.can_finish:
            return "No card can change the score now. Press F to finish the hand.", ACCENT
        news = words.received(table) if table.pass_offset and len(self.held) == len(table.deal[YOU]) else ""
        prompt = "Your turn." if table.trick else "Your lead."
        if self.cursor is not None:
            prompt = f"Press Enter or click {card_name(self.cursor)} to play it."
        return f"{news}\n{prompt * sitting.your_turn}".strip(), TEXT

    def _keys(self) -> list[Key]:
        sitting = self.sitting
        keys = [Key("Enter", "Play", "confirm")]
        if sitting.table.passing:
            keys = [Key("Space", "Choose", "touch"), Key("P", "Pass", "pass")]
        keys.append(Key("F", "Finish", "finish") if sitting.can_finish else Key("H", "Hint", "hint"))
        if sitting.table.tricks:
            keys.append(Key("L", "Last trick", "last_trick"))
        is_replay = isinstance(sitting, Replay)
        keys.append(Key("U", "Undo", "undo") if is_replay else Key("S", "Settings", "settings"))
        leave = Key("Esc", "Back" if is_replay else "Home", "leave")
        return [Key("←→", "Select", "move(1)"), *keys, Key("?", "Help", "guide"), leave]

    def _say(self, text: object, ink: Ink = BAD) -> None:
        self._remark = (words.sentence(text), ink)
        self.repaint()

    def _point_at(self, card: Card | None) -> None:
        self.cursor, self._remark = card, None
        self.look_back(False)
        if card is not None and self.sitting.your_turn and (reason := self.sitting.refusal(card)):
            self._say(reason)

    def on_key(self, event: events.Key) -> None:
        """A rank's key goes round the cards of that rank, the playable ones if there are any."""
        cards = [card for card in self.held if card % 13 == _RANK_KEYS.get(event.key.lower())]
        if cards := [card for card in cards if not self.sitting.refusal(card)] or cards:
            self._point_at(cards[(cards.index(self.cursor) + 1) % len(cards) if self.cursor in cards else 0])

    def action_move(self, step: int) -> None:
        if self.cursor is not None:
            self._point_at(self.held[(self.held.index(self.cursor) + step) % len(self.held)])
        elif cards := self.sitting.table.legal if self.sitting.your_turn else self.held:
            self._point_at(cards[0 if step > 0 else -1])

    def action_touch(self) -> None:
        if self.cursor is None:
            self.action_move(1)
        elif self.looking_back:
            self.look_back(False)
        else:
            self.action_pick(self.cursor)

    def action_confirm(self) -> None:
        if len(self.sitting.chosen) == PASS_SIZE:
            self.action_pass()
        else:
            self.action_touch()

    def action_put_back(self) -> None:
        if self.cursor in self.sitting.chosen:
            self.action_touch()
        elif not self.sitting.choosing_pass:
            self._point_at(None)

    def action_pick(self, card: Card) -> None:
        sitting, confirmed = self.sitting, card == self.cursor or self.hearts.settings.one_click
        if card not in self.held:
            return None
        self._point_at(card)
        if sitting.choosing_pass:
            if len(sitting.chosen) == PASS_SIZE and card not in sitting.chosen:
                return self._say("you have chosen three cards; put one back first")
            kept = [other for other in sitting.chosen if other != card]
            sitting.choose(kept if card in sitting.chosen else [*kept, card])
            self.hearts.show_notices()
        elif sitting.your_turn and sitting.refusal(card):
            self.hearts.chime()
        elif sitting.your_turn and confirmed:
            sitting.play(card)
            self.carry_on(played=True)
        return None

    def action_pass(self) -> None:
        if self.sitting.choosing_pass:
            self._try(self.sitting.pass_chosen)

    def action_finish(self) -> None:
        self._try(self.sitting.finish_hand)

    def action_undo(self) -> None:
        if isinstance(self.sitting, Replay):
            self._try(self.sitting.undo)
        else:
            self._say("cards can be taken back only in a replay, which is offered after each hand")

    def _try(self, move: Callable[[], None]) -> None:
        try:
            move()
        except IllegalMoveError as error:
            self._say(error)
        else:
            self.cursor = None
            self.carry_on()

    def action_last_trick(self) -> None:
        if self.sitting.table.tricks:
            self.look_back(not self.looking_back)
        else:
            self._say("no trick has been taken yet")

    def action_hint(self) -> None:
        if self.hint:
            self.hint = None
            self.repaint()
        elif self.sitting.your_turn:
            self._say("Expert is thinking", self.look.muted)
            self._fetch_hint()

    @work(exclusive=True, group="hint")
    async def _fetch_hint(self) -> None:
        table = self.sitting.table.copy()
        self.hint = await self.hearts.think(lambda: Coach().hint(table))
        self._remark = None
        self.repaint()

    def action_settings(self) -> None:
        if isinstance(self.sitting, Game):
            self.hearts.open_settings()

    def action_guide(self) -> None:
        self.hearts.open_guide(self.sitting.table.rules)

    def action_leave(self, result: str = "") -> None:
        if self.looking_back:
            self.look_back(False)
        else:
            super().action_leave(result)
