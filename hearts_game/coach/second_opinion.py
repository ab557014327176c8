"""What some other bot would do at a decision, and with what probabilities, beside Expert's costs."""

import copy
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from hearts_agents import Bot, BotError, load, sample_tables
from hearts_agents.arena.provenance import code_hashes, network_hashes, untrained_rules
from hearts_agents.bots.calls import ask, close, raised, reset
from hearts_agents.bots.policy import PolicyBot
from hearts_agents.bots.protocol import BuiltInBot
from hearts_agents.names import parse_bot
from hearts_agents.public_names import public_name
from hearts_agents.search.options import Option, ranked_options
from hearts_env import Rules, Table, View, Views
from hearts_env.cards import Card
from hearts_env.checks import short_repr
from hearts_env.records.saves import recorded_name
from hearts_game.coach.advice import Hint
from hearts_game.coach.search import Coach
from hearts_game.positions.hands import PASS_SIZE, before_step, moves, table_to_pass
from hearts_game.storage.bot_names import canonical_name
from hearts_game.storage.verdicts import Note, Standing
from hearts_game.table.bots import may_keep_memory

_Costs = dict[Option, tuple[float, Standing | None]]


class Rated(NamedTuple):
    """One card, or a whole pass."""

    cards: Option
    loss: float  # Expert's cost, in points
    standing: Standing | None  # unknown for the other cards of a kept verdict, unless they are mistakes
    probability: float | None  # the bot's


@dataclass(frozen=True)
class SecondOpinion:
    bot: str  # its name, without folders or secrets
    choice: Option  # a policy's likeliest card each time, or else what the bot answered
    best: Option  # Expert's pick
    rated: tuple[Rated, ...]  # every card, or a few passes; the cheapest first, and always with the choice
    probabilities: Mapping[Option, float] | None  # of every card or every pass, if the bot has any
    depth: int  # of the search that the costs are from

    @property
    def chosen(self) -> Rated:
        return next(option for option in self.rated if option.cards == self.choice)

    @property
    def by_card(self) -> dict[Card, float]:
        """The probability that each card is played, or is among the three passed."""
        by_card: dict[Card, float] = {}
        for cards, probability in (self.probabilities or {}).items():
            for card in cards:
                by_card[card] = by_card.get(card, 0.0) + probability
        return dict(sorted(by_card.items()))


class ComparedBot:
    """Any bot that `load` takes. It sees only one seat's views. Slow, and safe on any thread; close it."""

    def __init__(self, name: str) -> None:
        self._bot, self._lock = load(name, 0), threading.Lock()
        self.given_name, self.name = name, public_name(name.strip())
        self.sha256 = code_hashes(parse_bot(name), self._bot) | network_hashes(self._bot)
        in_matches = self._bot.name if isinstance(self._bot, BuiltInBot) else name
        self.aliases = {self.name, public_name(in_matches), canonical_name(name), recorded_name(name.strip())}

    def close(self) -> None:
        close(self._bot, self.name)

    def played_by(self, bot: Bot) -> "ComparedBot":
        """Return a copy that asks `bot`, which is the same one somewhere else."""
        other = copy.copy(self)
        other._bot = bot  # noqa: SLF001
        return other

    def untrained_rules(self, rules: Rules) -> tuple[str, ...]:
        return untrained_rules(self._bot, rules)

    def on_hint(self, hint: Hint, coach: Coach) -> SecondOpinion:
        table = sample_tables(hint.view, 1, seed=0).table(0)  # any gives the seat's earlier views
        costs: _Costs = {option.cards: (option.loss, hint.standing(option)) for option in hint.advice.options}
        return self._opinion(table, hint.best, costs, coach, hint.depth)

    def on_note(self, hand: Table, seat: int, note: Note, coach: Coach) -> SecondOpinion:
        table = before_step(hand, note.step) if note.step else table_to_pass(hand, seat)
        costs: _Costs = {(card,): (loss, "mistake" if clear else None) for card, loss, clear in note.costs}
        costs |= {note.best: (0.0, "pick"), note.cards: (note.loss, note.standing)}
        return self._opinion(table, note.best, costs, coach, note.depth)

    def _opinion(self, table: Table, best: Option, costs: _Costs, coach: Coach, depth: int) -> SecondOpinion:
        with self._lock:
            self._catch_up(table)
            probabilities, choice = self._probabilities(table.view()), self._choice(table)
        if choice not in costs or not costs[choice][1]:
            verdict = coach.verdict(table.view(), choice, depth)
            costs[choice] = verdict.yours.loss, verdict.standing(verdict.yours)
        rated = [
            Rated(cards, *cost, probabilities[cards] if probabilities else None)
            for cards, cost in costs.items()
        ]
        rated.sort(key=lambda option: (option.cards != best, option.loss))
        return SecondOpinion(self.name, choice, best, tuple(rated), probabilities, depth)

    def _catch_up(self, table: Table) -> None:
        """A user's bot may keep memory, so it is shown its earlier views of the hand."""
        reset(self._bot, self.name, 0)
        for before, _ in moves(table) if may_keep_memory(self._bot, self.given_name) else ():
            if before.turn == table.turn:
                ask(self._bot, self.name, before.view(), before)

    def _choice(self, start: Table) -> Option:
        table, cards = start.copy(), []
        for _ in range(PASS_SIZE if table.passing else 1):
            view = table.view()
            if isinstance(self._bot, PolicyBot):  # which may be one that draws its cards
                cards.append(max(view.legal, key=self._bot.probabilities(view).item))
            else:
                cards.append(ask(self._bot, self.name, view, table))
            table.play(cards[-1])
        return tuple(sorted(cards))

    def _probabilities(self, view: View) -> dict[Option, float] | None:
        if not callable(method := getattr(self._bot, "probabilities", None)):
            return None
        policy = self._bot if isinstance(self._bot, PolicyBot) else _UsersPolicy(method, self.name)
        if view.passing:
            return ranked_options(view, cast(PolicyBot, policy))
        by_card = policy.probabilities_batch(Views.of([view]))[0]
        return {(card,): by_card.item(card) for card in view.legal}


class _UsersPolicy(NamedTuple):
    probabilities: Callable[[View], Sequence[float]]
    name: str

    def probabilities_batch(self, views: Views) -> NDArray[Any]:
        return np.array([self._checked(view, mask) for view, mask in zip(views, views.masks(), strict=True)])

    def _checked(self, view: View, mask: NDArray[Any]) -> NDArray[Any]:
        try:
            given = np.asarray(self.probabilities(view), float)
        except (Exception, SystemExit) as error:  # the user's code may raise anything
            raise BotError(f"the bot {short_repr(self.name)} {raised(error)} in probabilities()") from error
        legal = np.where(mask, given, 0.0) if given.shape == (52,) else np.zeros(52)
        if not (legal.min() >= 0 and 0 < legal.sum() < np.inf):
            raise BotError(
                f"probabilities() of the bot {short_repr(self.name)} must give 52 numbers from 0 up, "
                f"and some legal card more than 0, not {short_repr(given.tolist())}"
            )
        return np.asarray(legal / legal.sum())
