"""Steps through a finished hand with every card shown, while the coach judges it in the background."""

import itertools
from collections.abc import Callable

from textual import work
from textual.geometry import Region

from hearts_agents import BotError
from hearts_env import FileError, Table
from hearts_env.cards import Card, card_names
from hearts_game.coach.advice import Verdict
from hearts_game.coach.search import Coach
from hearts_game.coach.second_opinion import ComparedBot, SecondOpinion
from hearts_game.faces.loop import YOU
from hearts_game.faces.tui.dialogs import Dialog
from hearts_game.faces.tui.drawing.bars import NARROW, Key, paint_keys, paint_too_small
from hearts_game.faces.tui.drawing.canvas import Canvas, Ink
from hearts_game.faces.tui.drawing.cards import Frame
from hearts_game.faces.tui.drawing.felt import Felt, HandCard, ShownTrick
from hearts_game.faces.tui.drawing.layout import arrange
from hearts_game.faces.tui.drawing.look import ACCENT, BAD, BLACK, CORAL, GOOD, TEXT
from hearts_game.faces.tui.keys import bindings
from hearts_game.faces.tui.pages.coaching import HINT_KEYS, OptionsScreen, show_example
from hearts_game.faces.tui.painted import PaintedScreen
from hearts_game.faces.tui.study.second_opinion import paint_opinion
from hearts_game.positions.hands import before_step
from hearts_game.storage.settings import in_suit_order
from hearts_game.storage.verdicts import Note, costliest
from hearts_game.table.history import History
from hearts_game.terminal import printable
from hearts_game.text import advice, words
from hearts_game.text.second_opinion import place


class ReviewScreen(PaintedScreen):
    """Step 0 is the deal and the pass, and step n is the table just after the nth card."""

    BINDINGS = bindings(
        {
            "right space enter": "step(1)",
            "left": "step(-1)",
            "down": "trick(1)",
            "up": "trick(-1)",
            "home": "go(0)",
            "end": "go(52)",
            "m": "mistake",
            "n pagedown": "hand(1)",
            "p pageup": "hand(-1)",
            "r": "replay",
            "w": "options",
            "e": "example",
            "s": "share",
        }
    )

    def __init__(self, history: History, bot: ComparedBot | None = None, *, covered: bool = False) -> None:
        super().__init__()
        self._history, self._bot = history, bot
        self._opinions: dict[tuple[int, int], SecondOpinion] = {}  # by the hand's index and the step
        self._covered = covered  # until a table has opened over it, lest it give that deal away
        self._open(history.start)

    def _open(self, index: int) -> None:
        self._hand = self._history.tables[index]
        self._finding = self._history.findings[index] if self._history.findings else None
        self.index, self.step = index, self._finding.note.step if self._finding else 0
        self._tables = [before_step(self._hand, step) for step in (0, *range(2, len(self._hand.plays) + 2))]
        self._visits = itertools.count()  # to the marked decisions

    @property
    def verdicts(self) -> tuple[Note, ...]:
        return self.hearts.journal.hand(self._history, self.index).notes

    @property
    def verdict(self) -> Note | None:
        return next((verdict for verdict in self.verdicts if verdict.step == self.step), None)

    @property
    def judging(self) -> bool:
        return self._hand.hand_over and not self.hearts.journal.hand(self._history, self.index).complete

    def on_screen_resume(self) -> None:
        if not self._covered:
            self._judge()

    def on_screen_suspend(self) -> None:
        self._covered = False

    @work(exclusive=True)
    async def _judge(self) -> None:
        coach = Coach()
        if self._finding:  # it is on the screen, so it does not wait its turn
            self.hearts.journal.keep(self._history, self.index, self._finding.note)
            await self._ask_bot(self._finding.note, coach)
        if self.judging or (self._bot and self._hand.hand_over):
            verdicts = self.hearts.journal.judge(self._history, self.index, coach)
            while note := await self.hearts.run_in_thread(lambda: next(verdicts, None)):
                await self._ask_bot(note, coach)
            self.repaint()

    async def _ask_bot(self, note: Note, coach: Coach) -> None:
        self.repaint()
        bot, hand, key = self._bot, self._hand, (self.index, note.step)
        if bot and key not in self._opinions:
            try:
                self._opinions[key] = await self.hearts.run_in_thread(
                    lambda: bot.on_note(hand, YOU, note, coach)
                )
            except BotError as error:
                self._bot = None
                self.app.push_screen(Dialog("The bot has failed", words.sentence(error)))
            self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if self._covered:
            return canvas.centre(canvas.region.translate((0, canvas.height // 2)), "Dealing…", TEXT)
        hand, table = self._hand, self._tables[self.step]
        if not (layout := arrange(canvas.width, canvas.height, len(hand.deal[YOU]), revealed=True)):
            return paint_too_small(canvas)
        felt = Felt(canvas, self.look, layout)
        verdict, last = self.verdict, table.plays[-1] if self.step else None
        if hand.hand_over:  # a deal that is still to be played keeps its secrets
            felt.revealed(table, [] if last else [card for cards in hand.passes for card in cards])
        players = self._history.hands[self.index].players
        felt.plates(table, players, last.seat if last else None, hand_scores=True)
        if last:
            felt.trick(ShownTrick(table.trick) if table.trick else ShownTrick(*table.tricks[-1]))
            yours: tuple[Card, ...] = (last.card,) if last.seat == YOU else ()
        else:
            yours = hand.passes[YOU]
            if yours:
                felt.pass_tray(hand, yours, button=False)
            else:
                felt.trick(ShownTrick(()))
        held = [HandCard(card) for card in in_suit_order({*table.hands[YOU], *yours}, self.look.suit_order)]
        for item in held:
            if item.card in yours:
                item.frame, item.raised = Frame.SELECTED, True
        if verdict:
            felt.annotate(held, verdict.costs, verdict.best)
        felt.hand(held)
        if opinion := self._opinions.get((self.index, self.step)):
            paint_opinion(felt, held, opinion)
        canvas.spots.clear()  # these cards cannot be picked
        felt.message(*self._message(table, verdict))
        self._paint_timeline(canvas)
        return paint_keys(canvas, self.look, self._keys())

    def _message(self, table: Table, verdict: Note | None) -> tuple[str, Ink]:
        if not self._hand.hand_over:
            return "This deal has not been played. Press R to play it.", TEXT
        names = self.look.names
        if verdict and verdict.is_mistake:  # the card is raised, and the reason needs the room
            return advice.explanation(verdict, names).replace(". ", ".\n", 1), BAD
        if self.step:
            text = words.card_played(*table.plays[-1], names, led=self.step % 4 == 1)
        else:
            text = (
                f"You pass {card_names(self._hand.passes[YOU])}." if table.passing else "No pass this hand."
            )
        if verdict:
            return (
                f"{text}\n{advice.explanation(verdict, names)}",
                GOOD if verdict.cards == verdict.best else TEXT,
            )
        if not self.step:
            text += " Step through the hand with the arrow keys."
        elif not table.trick:
            text += f" {words.trick_taken(table.tricks[-1], table.rules, names)} {words.moon(table, names)}"
        if table.game_over and self._history.over:
            text += f"\n{words.fair_deals(table)}"
        return text.strip(), TEXT

    def _paint_timeline(self, canvas: Canvas) -> None:
        """Paint the top bar: a stop for the pass and for each trick, with the costliest ones marked."""
        look, roomy = self.look, canvas.width >= NARROW
        mistakes = costliest(self.verdicts)
        marked = {(verdict.step + 3) // 4: verdict.step for verdict in mistakes}
        canvas.fill(Region(0, 0, canvas.width, 1), look.bar)
        count = f" of {len(self._history.hands)}" if roomy else ""
        title = f"Hand {self.index + 1}{count}"
        if self._finding:
            title = f"#{self.index + 1}" + (f" {place(self._finding)}" if roomy else "")
        x = canvas.put(1, 0, title, ACCENT) + 1
        for trick in range(len(self._hand.tricks) + 1):
            name = (str(trick) if roomy else "·") if trick else "P" if self._hand.pass_offset else "D"
            text = f"{name}!".removeprefix("·") if trick in marked else name
            ink = Ink(BLACK, CORAL, bold=True) if trick in marked else look.muted
            end = canvas.put(
                x, 0, text.center(3 if roomy else 2), look.lit if trick == (self.step + 3) // 4 else ink
            )
            canvas.spot(Region(x, 0, end - x, 1), f"go({marked.get(trick, 4 * trick)})")
            x = end
        summary, ink = (
            (words.counted(len(mistakes), "mistake"), BAD) if mistakes else ("No clear mistake", GOOD)
        )
        if self.judging or not self._hand.hand_over:
            summary, ink = "Judging…" if self.judging else "", look.muted
        if x + len(summary) + 1 < canvas.width:
            canvas.put(canvas.width - len(summary) - 1, 0, summary, ink)

    def _keys(self) -> list[Key]:
        keys = [Key("←", "Back", "step(-1)"), Key("→", "On", "step(1)"), Key("M", "Mistake", "mistake")]
        keys.append(Key("R", "Retry" if self._retry_step else "Replay", "replay"))
        if self.verdict:
            keys += HINT_KEYS
        if self._finding:
            keys[2:2] = [Key("N", "Next", "hand(1)")]
        elif len(self._history.hands) > 1 and not (self.verdict and self.size.width < 100):
            keys += [Key("P", "Earlier", "hand(-1)"), Key("N", "Later", "hand(1)")]
        return [
            *keys,
            Key("S", "Share", "share"),
            Key("↑↓", "Trick", "trick(1)"),
            Key("Esc", "Close", "leave"),
        ]

    def action_go(self, step: int) -> None:
        self.step = min(max(step, 0), len(self._tables) - 1)
        self.repaint()

    def action_step(self, steps: int) -> None:
        self.action_go(self.step + steps)

    def action_trick(self, tricks: int) -> None:
        self.action_go(4 * (self.step // 4 + 1 if tricks > 0 else (self.step - 1) // 4))

    def action_mistake(self) -> None:
        """Go round the marked decisions, from the costliest."""
        if steps := [verdict.step for verdict in costliest(self.verdicts)]:
            self.action_go(steps[next(self._visits) % len(steps)])
        else:
            self.notify("The coach is still judging." if self.judging else advice.NO_MISTAKE)

    def action_hand(self, hands: int) -> None:
        if 0 <= self.index + hands < len(self._history.hands):
            try:
                self._open(self.index + hands)
            except FileError as error:  # a file's hands are read as they are opened
                self.notify(printable(str(error)), severity="error", markup=False)
                return
            self._judge()
            self.repaint()

    def action_replay(self) -> None:
        self.hearts.open_table(lambda: self._history.replay(self.index, self._retry_step))

    @property
    def _retry_step(self) -> int:
        return self.step if self.verdict and self.verdict.is_mistake else 0

    def action_share(self) -> None:
        self.hearts.share(self._hand)

    def action_options(self) -> None:
        opinion = self._opinions.get((self.index, self.step))
        self._look_again(lambda verdict: self.app.push_screen(OptionsScreen(verdict, verdict.yours, opinion)))

    def action_example(self) -> None:
        self._look_again(lambda verdict: show_example(self.app, verdict, verdict.yours))

    @work(exclusive=True, group="again")
    async def _look_again(self, show: Callable[[Verdict], object]) -> None:
        """Search once more, since a kept verdict has no rollouts."""
        if not self.verdict:
            self.notify("Go to one of your own decisions first.")
            return
        hand, step = self._hand, self.step
        self.notify("The coach is thinking.", timeout=30)
        verdict = await self.hearts.run_in_thread(lambda: Coach().verdict_at(hand, YOU, step))
        self.app.clear_notifications()
        if self.is_active:
            show(verdict)
