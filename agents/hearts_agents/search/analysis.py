"""One decision's search, kept so that a further pass can be rated or the search taken deeper."""

import dataclasses
from collections.abc import Sequence

from hearts_agents.search.advice import Advice, OptionAdvice, advice_from_trials
from hearts_agents.search.options import Option
from hearts_agents.search.passes import PassModel, first_deals
from hearts_agents.search.rollouts import Figures, Trials
from hearts_agents.search.settling import settle


class Analysis:
    """It never changes, so an option's figures do not depend on what else was asked, or in what order.

    `advice` has every card, or the best few passes. `depth` is how many times its budget has been spent.
    """

    def __init__(
        self, trials: Trials, passes: PassModel | None, samples: int, depth: int = 1, spent: int = 0
    ) -> None:
        self._trials, self._passes, self._samples, self.depth = trials, passes, samples, depth
        if passes:
            finalists = passes.search(trials, samples, depth - spent).tolist()
            self._pick = finalists[0]
            self.advice = _weighed(trials, finalists, passes.behind(trials, self._pick))
        else:
            self._pick = settle(trials, samples, depth)
            self.advice = advice_from_trials(trials, self._pick, *trials.options[self._pick])

    def deeper(self, depth: int) -> "Analysis":
        return Analysis(self._trials.copy(), self._passes, self._samples, depth, self.depth)

    def rated(self, cards: Option) -> OptionAdvice:
        """Rate any option on the pick's deals. A pass that the search overlooked may have a negative loss."""
        if not self._passes or any(option.cards == cards for option in self.advice.options):
            return self.advice.option(cards)
        asked = self._trials.options.index(cards)
        trials = self._extended([asked], self._trials.counts[self._pick])
        return _weighed(trials, [self._pick, asked], self._passes.behind(trials, self._pick)).option(cards)

    def covering(self, include: Option | None, likeliest: int) -> Advice:
        """Add to the best few passes `include`, so many of the likeliest, and the likeliest with each card.

        Should one of them beat the pick, the search goes on from there, so that no loss is negative.
        """
        if not self._passes:
            return self.advice
        every, legal = self._trials.options, self._trials.view.legal
        with_each = (next(number for number, cards in enumerate(every) if card in cards) for card in legal)
        others = sorted({*range(len(every))[:likeliest], *with_each})
        trials = self._extended(others, first_deals(self._samples))
        rough = _weighed(trials, [self._pick, *others], self._passes.behind(trials, self._pick)).options
        asked = [self.rated(include)] if include else []
        by_cards = {option.cards: option for option in (*rough, *self.advice.options, *asked)}
        options = sorted(by_cards.values(), key=lambda option: option.loss)
        if options[0].loss >= 0:
            return Advice.of(options, self.advice.choice, legal)
        deals = self.advice.samples
        trials.extend([deals if cards == include else 0 for cards in every])
        further = Analysis(trials, self._passes, self._samples, self.depth, spent=self.depth)
        return further.covering(include, likeliest)

    def _extended(self, options: Sequence[int], deals: int) -> Trials:
        trials = self._trials.copy()
        trials.extend([deals if number in options else 0 for number in range(len(trials.options))])
        return trials


def _weighed(trials: Trials, passes: Sequence[int], behind: tuple[Figures, Figures]) -> Advice:
    """Sum up some passes against the first, with the model's losses, and their points moved to match."""
    next_card = next(card for card in trials.options[passes[0]] if card in trials.view.legal)
    plain, options = advice_from_trials(trials.copy(passes), 0, next_card), []
    for number in passes:
        option, loss, error = plain.option(trials.options[number]), *(one.item(number) for one in behind)
        points = option.points + loss - option.loss
        options.append(dataclasses.replace(option, loss=loss, loss_error=error, points=points))
    return Advice.of(options, next_card, trials.view.legal)
