"""The coach's pages: every option with its reason, one deal played out, and progress."""

import dataclasses
import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text
from textual import work
from textual.app import App
from textual.geometry import Region
from textual.widgets import Static

from hearts_agents import OptionAdvice
from hearts_env.cards import HEARTS, JACK, QUEEN, Card, card_name
from hearts_env.options import CARD_VALUES
from hearts_game.coach.advice import Hint, is_clear
from hearts_game.coach.example import Example, typical_example
from hearts_game.coach.looks import keep_look
from hearts_game.coach.progress.rating import Rating
from hearts_game.coach.reasons.shape import near_the_end
from hearts_game.coach.search import DEPTHS, Coach
from hearts_game.coach.second_opinion import SecondOpinion
from hearts_game.faces.loop import YOU
from hearts_game.faces.tui.drawing.bars import NARROW, Key, paint_keys
from hearts_game.faces.tui.drawing.canvas import Canvas, clipped, wrapped
from hearts_game.faces.tui.drawing.look import CORAL, GOLD, MINT, PAPER, Look, mix
from hearts_game.faces.tui.keys import bindings
from hearts_game.faces.tui.pages.reading import HEADING, PageScreen, grid_of
from hearts_game.storage.settings import in_suit_order
from hearts_game.terminal import printable
from hearts_game.text import advice, progress, second_opinion
from hearts_game.text.words import Names

HINT_KEYS = [Key("W", "Why", "options"), Key("E", "Show me", "example")]
_BAR_WIDTH, _LINE_WIDTH = 16, 32


def _chips(look: Look, cards: Iterable[Card], marked: Card | None = None) -> Text:
    """Write cards as small faces, with one of them gilded."""

    def chip(card: Card) -> Text:
        paper = mix(GOLD, PAPER, 0.25) if card == marked else PAPER
        style = f"bold {look.suit_colour(card // 13)} on {paper}"
        return Text(
            f"{card_name(card):>3}", f"{style} reverse" if look.colourless and card == marked else style
        )

    return Text(" ").join(map(chip, cards))


def fitted(text: str, area: Region) -> str:
    """Keep the coach's second sentence, which is the reason, and as many of the others as fit."""
    first, *rest = re.split(r"(?<=\.)(?<!^Right\.)(?<!^Not yet\.)\s", text)  # those go with the next
    shorter = [" ".join([first, *rest[:count]]) for count in range(len(rest), 0, -1)]
    fitting = (one for one in (text, *shorter) if len(wrapped(one, area.width)) <= area.height)
    return next(fitting, rest[0] if rest else first)


class OptionsScreen(PageScreen):
    heading = "The options"
    BINDINGS = bindings({"d": "deeper"})

    def __init__(
        self,
        hint: Hint,
        yours: OptionAdvice | None,
        opinion: SecondOpinion | None = None,
        *,
        names: Names | None = None,
        follow: Callable[[Any], object] = lambda hint: None,
    ) -> None:
        """`follow` is given the hint or the verdict at each step of a deeper look."""
        super().__init__()
        self._hint, self._yours, self._opinion, self._names, self._follow = (
            hint,
            yours,
            opinion,
            names,
            follow,
        )
        self._looking = False

    def _paint_keys(self, canvas: Canvas) -> None:
        can_deepen = self._hint.depth < DEPTHS[-1] and not self._looking
        keys = [Key("D", "Deeper look", "deeper")] if can_deepen else []
        paint_keys(canvas, self.look, [*keys, Key("↑↓", "Scroll", "further"), Key("Esc", "Back", "leave")])

    def action_deeper(self) -> None:
        if not self._looking:
            self._looking = True
            self._look_deeper()

    @work
    async def _look_deeper(self) -> None:
        cards = self._yours.cards if self._yours else ()
        hints = Coach().deeper(self._hint, cards)
        self._show()
        while hint := await self.hearts.run_in_thread(lambda: next(hints, None)):
            self._hint, self._yours = hint, hint.rated(cards)
            keep_look(self.hearts.store, hint.view, hint.depth)
            self._follow(hint)
            self._show()
        self._looking = False
        self._show()

    def _show(self) -> None:
        self.query_one(Static).update(self.page(0))
        self.repaint()

    def page(self, tab: int) -> RenderableType:
        hint, muted = self._hint, self.look.muted.colour
        ending, roomy = near_the_end(hint.view), self.app.size.width >= NARROW
        probabilities = self._opinion.probabilities if self._opinion else None
        bots = ["Bot"] if probabilities else []
        grid, columns = Grid.grid(padding=(0, 2)), (4 if roomy else 3) + len(bots)
        for justify in ("left", "left", "right"):
            grid.add_column(no_wrap=True, justify=justify)
        if bots:
            grid.add_column(no_wrap=True, justify="right")
        titles = (
            advice.verb(hint.view.passing).capitalize(),
            "Cost",
            "Game won" if ending else "Points",
            *bots,
            "Why",
        )
        grid.add_row(*titles[:columns], style=muted)
        reasons = []
        for option in (
            [*hint.shown, self._yours] if self._yours and self._yours not in hint.shown else hint.shown
        ):
            cost = Text(advice.cost(option), CORAL if is_clear(option) else muted)
            figure = f"{option.win_chance:.0%}" if ending else f"{option.points:z.1f}"
            chips, why = _chips(self.look, option.cards), Text(self._why(option))
            likely = [second_opinion.percent(probabilities[option.cards])] if probabilities else []
            cost = Text("pick", f"bold {MINT}") if option is hint.pick else cost
            row: list[RenderableType] = [chips, cost, figure, *likely, why]
            grid.add_row(*row[:columns])
            if (is_clear(option) or option is hint.pick) and not roomy:
                reasons.append(Text.assemble("\n", chips, " ", why))
        figure = (
            "Game won is your chance of winning the game."
            if ending
            else "Points are your own, for the whole hand."
        )
        return Group(
            Text.assemble((advice.headline(hint), HEADING), " ", (self._depth(), muted)),
            *self._bots_say(),
            Text(),
            grid,
            *reasons,
            Text(f"\n{advice.LEGEND} {figure}", muted),
        )

    def _depth(self) -> str:
        return f"{advice.depth(self._hint)} {'Looking deeper…' if self._looking else ''}".strip()

    def _bots_say(self) -> list[Text]:
        if not (opinion := self._opinion) or opinion.depth != self._hint.depth:
            return []
        bare = [] if opinion.probabilities else [second_opinion.no_probabilities(opinion.bot)]
        return [Text(printable(line)) for line in (second_opinion.headline(opinion), *bare)]

    def _why(self, option: OptionAdvice) -> str:
        hint, yours = self._hint, "Your choice. " if option is self._yours else ""
        names, standing = self._names or self.look.names, hint.standing(option)
        if standing == "mistake":
            return yours + advice.because(hint.compare(option), names)
        return yours + (advice.why(hint, names) if standing == "pick" else f"{advice.STANDINGS[standing]}.")


class ExampleScreen(PageScreen):
    heading = "Show me"

    def __init__(self, example: Example, names: Names | None = None) -> None:
        super().__init__()
        self._example, self._names = example, names

    @property
    def look(self) -> Look:
        return dataclasses.replace(self.hearts.look, names=self._names or self.hearts.look.names)

    def page(self, tab: int) -> RenderableType:
        example, look = self._example, self.look
        holdings = [
            (Text(name, "bold"), _chips(look, in_suit_order(cards, look.suit_order)))
            for name, cards in zip(look.names, example.holdings, strict=True)
        ]
        lines = Columns([self._line(0), self._line(1)], padding=(1, 4))
        summary = Text(advice.example_summary(example) + "\n", look.muted.colour)
        passes = map(Text, advice.example_passes(example, look.names))
        return Group(summary, grid_of(holdings), *passes, Text(), lines)

    def _line(self, side: int) -> Grid:
        example, look = self._example, self.look
        hand = example.endings[side]
        values = CARD_VALUES[hand.rules.deck]
        worth = {QUEEN: values.queen, JACK: values.jack if hand.rules.jack_of_diamonds else 0}
        grid = Grid.grid()
        grid.add_column(max_width=_LINE_WIDTH)
        grid.add_row(Text(advice.example_title(example, side), f"bold {(CORAL, MINT)[side]}"))
        results = [wrapped(advice.example_result(example, one, look.names), _LINE_WIDTH) for one in (0, 1)]
        for row in itertools.zip_longest(*results, fillvalue=" "):  # so that the two lines' tricks stay level
            grid.add_row(Text(row[side], "bold"))
        for number, (plays, winner) in enumerate(hand.tricks[example.first_trick :], example.first_trick + 1):
            cards = [card for _, card in plays]
            points = sum(worth.get(card, 1 if card // 13 == HEARTS else 0) for card in cards)
            taker = f" {clipped(look.names[winner], 7)}" + (f" {points:+}" if points else "")
            style = f"bold {CORAL if points > 0 else MINT}" if winner == YOU and points else look.muted.colour
            chips = _chips(look, cards, dict(plays)[YOU])
            grid.add_row(Text.assemble((f"{number:2} ", look.muted.colour), chips, (taker, style)))
        return grid


def show_example(app: App[Any], hint: Hint, option: OptionAdvice | None, names: Names | None = None) -> None:
    """Play out an option against the pick. Without one, take the runner-up."""
    if option := option if option and option is not hint.pick else hint.runner_up:
        app.push_screen(ExampleScreen(typical_example(hint, option), names))
    else:
        app.notify("There is no other choice to compare.")


class ProgressScreen(PageScreen):
    heading = "Progress"

    def __init__(self, ratings: Sequence[Rating]) -> None:
        super().__init__()
        self._ratings = ratings

    def page(self, tab: int) -> RenderableType:
        if not self._ratings:
            return Text(progress.NO_PROGRESS)
        parts = [part for rating in self._ratings for part in self._section(rating)]
        return Group(*parts, Text(progress.MEANING, self.look.muted.colour))

    def _section(self, rating: Rating) -> list[RenderableType]:
        muted = self.look.muted.colour
        facts = grid_of(
            [(Text(name, muted), Text(value, "bold")) for name, value in progress.facts(rating).items()]
        )
        kinds = [(kind.capitalize(), loss) for kind, loss in rating.by_kind().items()]
        charts = [self._bars("By kind", kinds, CORAL), self._bars("By hands played", rating.blocks(), MINT)]
        return [
            Text(progress.heading(rating) + "\n", HEADING),
            facts,
            Text(),
            Columns(charts, padding=(1, 4)),
            Text(),
        ]

    def _bars(self, title: str, rows: Sequence[tuple[str, float]], colour: str) -> Text:
        text, most = Text(title, self.look.muted.colour), max(0.1, *(value for _, value in rows))
        for name, value in rows:
            bar = "━" * round(_BAR_WIDTH * value / most)
            text.append(f"\n{name:9}").append(f"{bar} ".lstrip(), colour).append(f"{value:z.1f}", "bold")
        return text
