"""What a search says of each legal card, and of each whole choice."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import overload

import numpy as np

from hearts_agents.search.options import Option, option_of, run_of
from hearts_agents.search.rollouts import Figures, Trials, paired_mean, standard_error
from hearts_agents.tricks import tricks_of
from hearts_agents.value.game_value import game_values
from hearts_env import HeartsError, Table
from hearts_env.cards import CardLike, card_names
from hearts_env.engine import from_row
from hearts_env.engine import layout as at


@dataclass(frozen=True)
class _Averages:
    """Averages over the sampled deals, for the whole hand and from the viewer's seat."""

    points: float  # the viewer's expected score for the hand
    error: float  # the standard error of `points`
    loss: float  # how much worse it is than the choice, by the search's payoff, in points
    loss_error: float  # small beside `error`, since every card meets the same deals
    takes_trick: float  # the open trick, or the first one during the pass
    takes_queen: float
    takes_jack: float
    shoots_moon: float
    concedes_moon: float
    win_chance: float  # of the whole game
    win_chance_error: float


@dataclass(frozen=True)
class CardAdvice(_Averages):
    card: int


@dataclass(frozen=True)
class OptionAdvice(_Averages):
    cards: tuple[int, ...]  # one card, or a whole pass
    rollouts: Sequence[Table] = field(compare=False, repr=False)  # number n is one deal for all options


@dataclass(frozen=True)
class Advice:
    choice: int  # the card to play or pass next
    cards: dict[int, CardAdvice]  # every legal card, in order of id
    samples: int  # the deals that the choice met
    options: tuple[OptionAdvice, ...]  # best first

    @staticmethod
    def of(options: Sequence[OptionAdvice], choice: int, legal: Sequence[int]) -> "Advice":
        """Give each card the figures of the first option that has it. The first of all holds `choice`."""
        cards = {}
        for card in legal:
            if best := next((option for option in options if card in option.cards), None):
                figures = {figure.name: getattr(best, figure.name) for figure in fields(_Averages)}
                cards[card] = CardAdvice(**figures, card=card)
        return Advice(choice, cards, len(options[0].rollouts), tuple(options))

    def option(self, cards: CardLike | Iterable[CardLike]) -> OptionAdvice:
        """Return the option of one card, or of three to pass, in any order."""
        wanted = option_of(cards)
        for option in self.options:
            if option.cards == wanted:
                return option
        raise HeartsError(f"the advice does not rate {card_names(wanted)}; ask `advise` to include it")


class Rollouts(Sequence[Table]):
    """Finished hands, each made into a `Table` only when it is asked for."""

    def __init__(self, worlds: at.Rows, finished: at.Rows, swaps: Mapping[int, int]) -> None:
        self._worlds, self._finished, self._swaps = worlds, finished, swaps

    def __len__(self) -> int:
        return len(self._finished)

    def played(self) -> tuple[at.Rows, Mapping[int, int]]:
        """Return the rows as they were rolled out, and the touching cards that have since changed places."""
        return self._finished, self._swaps

    @overload
    def __getitem__(self, index: int) -> Table: ...
    @overload
    def __getitem__(self, index: slice) -> list[Table]: ...
    def __getitem__(self, index: int | slice) -> Table | list[Table]:
        if isinstance(index, slice):
            return [self[one] for one in range(len(self))[index]]
        finished = from_row(Table, self._finished[index].copy())
        if not self._swaps:
            return finished
        table = from_row(Table, self._worlds[: len(self)][index].copy())
        for _, card in finished.plays[len(table.plays) :]:
            table.play(self._swaps.get(card, card))
        return table


def advice_from_trials(trials: Trials, pick: int, choice: int) -> Advice:
    """Sum up the trials against the option numbered `pick`, which has met every deal and holds `choice`."""
    view, (losses, loss_errors) = trials.view, trials.behind(pick)
    outcomes = [_outcomes(finished, view.seat, len(view.plays)) for finished in trials.finished]
    options = []
    for index in sorted(range(len(losses)), key=lambda index: (losses[index], index != pick)):
        own, tried = outcomes[index], trials.options[index]
        averages = {name: paired_mean(own[name], outcomes[pick][name]) for name in own}
        averages |= {"loss": losses.item(index), "loss_error": loss_errors.item(index)}
        averages["error"] = standard_error(own["points"])
        averages["win_chance_error"] = standard_error(own["win_chance"])
        for cards, swaps in _stands_for(trials, tried):
            rollouts = Rollouts(trials.worlds, trials.finished[index], swaps)
            options.append(OptionAdvice(**averages, cards=cards, rollouts=rollouts))
    return Advice.of(options, choice, view.legal)


def _stands_for(trials: Trials, tried: Option) -> list[tuple[Option, dict[int, int]]]:
    """List an option and the untried cards of its run, whose rollouts are its own with the two swapped."""
    view, own = trials.view, tried[0]
    untried = [] if view.passing else [card for card in view.legal if (card,) not in trials.options]
    twins = [card for card in untried if run_of(view, card) == run_of(view, own)]
    return [(tried, {}), *(((card,), {own: card, card: own}) for card in twins)]


def _outcomes(finished: at.Rows, seat: int, plays: int) -> dict[str, Figures]:
    """Return the seat's points, its events and its chance of winning, deal by deal."""
    taken, shooters = finished[:, at.TAKEN + seat], finished[:, at.SHOOTER]
    chances, places = np.empty((2, len(finished), 4), np.float32)
    game_values(finished, chances, places)
    outcomes = {
        "points": finished[:, at.POINTS + seat],
        "takes_trick": tricks_of(finished).takers[:, plays // 4] == seat,
        "takes_queen": taken >> at.QUEEN & 1,
        "takes_jack": taken >> at.JACK & 1,
        "shoots_moon": shooters == seat,
        "concedes_moon": (shooters != seat) & (shooters != at.NOBODY),
        "win_chance": chances[:, seat],
    }
    return {name: values.astype(float) for name, values in outcomes.items()}
