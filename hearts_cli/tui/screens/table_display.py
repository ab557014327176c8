"""What the table shows at each moment."""

from hearts_cli.coach.search import Hint
from hearts_cli.game import words
from hearts_cli.game.hands import PASS_SIZE, YOU
from hearts_cli.game.session import Game, Replay
from hearts_cli.game.words import SEATS
from hearts_cli.tui.drawing.bars import Key, paint_keys, paint_too_small
from hearts_cli.tui.drawing.canvas import Canvas, Ink
from hearts_cli.tui.drawing.cards import Frame
from hearts_cli.tui.drawing.felt import Felt, HandCard, ShownTrick
from hearts_cli.tui.drawing.layout import arrange
from hearts_cli.tui.drawing.look import ACCENT, BAD, GOOD, TEXT
from hearts_cli.tui.screens.flow import FlowScreen
from hearts_env.cards import Card, card_name


class TableDisplay(FlowScreen):
    cursor: Card | None = None  # in play, the selected card
    hint: Hint | None = None
    _remark: tuple[str, Ink] | None = None

    @property
    def held(self) -> tuple[Card, ...]:
        return self.session.table.hands[YOU]

    def position_changed(self) -> None:
        table = self.session.table
        self._remark = self.hint = None
        self.workers.cancel_group(self, "hint")  # it would answer for the old position
        if self.cursor not in (table.legal if self.session.your_turn else self.held):
            self.cursor = None
        if self.session.your_turn and len(table.legal) == 1:
            self.cursor = table.legal[0]

    def paint(self, canvas: Canvas) -> None:
        table = self.session.table
        if not (layout := arrange(canvas.width, canvas.height, len(table.deal[YOU]))):
            return paint_too_small(canvas)
        felt, trick = Felt(canvas, self.look, layout), self.moving or ShownTrick(table.trick)
        felt.backs(table)
        turn = None if table.hand_over else table.turn
        felt.plates(table, ("", *self.session.opponents), turn, hand_scores=self.hearts.settings.hand_scores)
        felt.message(*self._message())
        if table.tricks:
            felt.last_trick(table.tricks[-1])
        if table.passing:
            felt.pass_tray(table, self.session.chosen or table.passes[YOU], button=self.session.choosing_pass)
        else:
            felt.trick(ShownTrick(*table.tricks[-1]) if self.looking_back else trick)
        held = self._hand_cards()
        if self.hint:
            felt.annotate(held, self.hint.advice, self.hint.best)
        felt.hand(held, self.cursor)
        title = f"{'Replay of hand' if isinstance(self.session, Replay) else 'Hand'} {table.hand_number + 1}"
        unsaved = isinstance(self.session, Game) and self.hearts.store.unsaved
        aside = ("Not saved", BAD) if unsaved else (f"Game to {table.rules.target}", self.look.muted)
        felt.status(table, trick.plays, title, aside)
        if self.looking_back:
            canvas.spot(canvas.region, "last_trick")
        return paint_keys(canvas, self.look, self._keys())

    def _hand_cards(self) -> list[HandCard]:
        session, view = self.session, self.session.table.view(YOU)
        fresh = () if any(play.seat == YOU for play in view.plays) else view.received
        selected = session.chosen if view.passing else (self.cursor,)
        held = []
        for card in self.held:
            dimmed = session.your_turn and card not in view.legal
            raised = card in selected and not dimmed
            frame = Frame.RECEIVED if card in fresh else Frame.SELECTED if raised else Frame.PLAIN
            held.append(HandCard(card, frame, raised, dimmed))
        return held

    def _message(self) -> tuple[str, Ink]:
        session, table = self.session, self.session.table
        if self.looking_back:
            last = table.tricks[-1]
            began = f"The last trick began with {card_name(last.plays[0].card)}."
            return f"{began}\n{words.trick_taken(last, table.rules)}", ACCENT
        if self._remark:
            return self._remark
        if self.moving and self.moving.winner is not None:
            return words.trick_taken(table.tricks[-1], table.rules), TEXT
        if self.hint:
            asked = self.cursor in self.hint.advice.cards and self.cursor not in self.hint.best
            remark = self.hint.remark(self.cursor) if asked and self.cursor is not None else ""
            return f"{self.hint.headline()}\n{remark}".strip(), GOOD
        if session.choosing_pass:
            left, taker = PASS_SIZE - len(session.chosen), SEATS[table.pass_offset]
            more = words.counted(left, "more card" if session.chosen else "card")
            return f"Choose {more} to pass to {taker}." if left else f"Press Enter to pass to {taker}.", TEXT
        if table.passing:
            return "The others are choosing their cards.", self.look.muted
        if session.can_finish:
            return "No card can change the score now. Press F to finish the hand.", ACCENT
        news = words.received(table) if table.pass_offset and len(self.held) == len(table.deal[YOU]) else ""
        prompt = "Your turn." if table.trick else "Your lead."
        if self.cursor is not None:
            prompt = f"Press Enter or click {card_name(self.cursor)} to play it."
        return f"{news}\n{prompt * session.your_turn}".strip(), TEXT

    def _keys(self) -> list[Key]:
        session = self.session
        keys = [Key("Enter", "Play", "confirm")]
        if session.table.passing:
            keys = [Key("Space", "Choose", "touch"), Key("P", "Pass", "pass")]
        keys.append(Key("F", "Finish", "finish") if session.can_finish else Key("H", "Hint", "hint"))
        if session.table.tricks:
            keys.append(Key("L", "Last trick", "last_trick"))
        is_replay = isinstance(session, Replay)
        keys.append(Key("U", "Undo", "undo") if is_replay else Key("S", "Settings", "settings"))
        leave = Key("Esc", "Back" if is_replay else "Home", "leave")
        return [Key("←→", "Select", "move(1)"), *keys, Key("?", "Help", "guide"), leave]
