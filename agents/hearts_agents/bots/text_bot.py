"""A bot made of any function from text to text, such as a language model."""

import sys
from collections.abc import Callable
from typing import Any, Self

import numpy as np

from hearts_agents.bots.protocol import BotError
from hearts_agents.bots.wordy_answers import chosen_card
from hearts_env import View, Views
from hearts_env.checks import short_repr

QUESTION = "Take as few points as you can. Which one of the legal cards do you choose?"


class TextBot:
    """Gives `model` the view's text and then `question`, and plays the card that its answer chooses.

    An answer that chooses no legal card is replaced by a random one, and counted in `replaced`.
    `answers` counts them all. The model is not asked about a forced card.

    >>> from hearts_env import Table, card_name
    >>> bot, view = TextBot(lambda prompt: "Away with the **nine of hearts**!"), Table(seed=1).view()
    >>> card_name(bot.act(view)), bot.answers, bot.replaced
    ('9♥', 1, 0)
    """

    tables_at_once = 4  # models are slow

    def __init__(self, model: Callable[[str], str], question: str = QUESTION) -> None:
        if not callable(model):
            raise BotError(f"a TextBot needs a function from text to text, not {short_repr(model)}")
        self.model, self.question = model, question
        self.answers = self.replaced = 0
        self._reported = (0, 0)
        self.reset()

    def reset(self, seed: int | None = None) -> None:
        """Seed the replacements. The counts go on."""
        self._rng = np.random.default_rng(seed)

    def act(self, view: View) -> int:
        if not view.legal:
            raise BotError("a bot was asked to act out of turn: its view has no legal card")
        if len(view.legal) == 1:
            return view.legal[0]
        answer = self.model(f"{view.to_text()}\n\n{self.question}")
        if not isinstance(answer, str):
            raise BotError(f"a TextBot's function must return text, not {short_repr(answer)}")
        self.answers += 1
        if (card := chosen_card(answer, view.legal, passing=view.passing)) is not None:
            return card
        self.replaced += 1
        return int(self._rng.choice(view.legal))

    def act_batch(self, views: Views) -> list[int]:
        """With this, one bot serves all its seats in a match, and so keeps one count."""
        return [self.act(view) for view in views]

    def close(self) -> None:
        """Report the answers since the last call on stderr, which a match's workers share."""
        answers, replaced = self.answers - self._reported[0], self.replaced - self._reported[1]
        self._reported = self.answers, self.replaced
        if answers:
            name = getattr(self.model, "__name__", type(self.model).__name__)
            share = f"{replaced:,} of {answers:,} answers ({replaced / answers:.1%})"
            print(f"TextBot({name}): {share} were replaced by a random card.", file=sys.stderr)

    def __deepcopy__(self, memo: object) -> Self:
        """A match copies its bots. This one has no memory, its model is large, and its counts are wanted."""
        return self

    def __getstate__(self) -> dict[str, Any]:
        """A worker process reports only its own answers."""
        return vars(self) | {"answers": 0, "replaced": 0, "_reported": (0, 0)}
