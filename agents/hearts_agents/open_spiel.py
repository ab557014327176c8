"""OpenSpiel's bots and policies at our tables, and our bots at its. docs/train/open_spiel.md has examples.

The names in `__all__` are the public interface. This module needs the `open-spiel` package.
"""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.bots.policy import PolicyBot

from hearts_agents.arena.entrant import BotLike, Entrant
from hearts_agents.bots import calls
from hearts_agents.bots.protocol import BotError
from hearts_agents.search.sampling import sample_tables
from hearts_env import HeartsError, Rules, Table, View
from hearts_env.checks import MAX_SEED, seed_word, short_repr
from hearts_env.records import open_spiel as theirs

__all__ = ["FromOpenSpiel", "ToOpenSpiel"]

_SEEDS = 2**31  # OpenSpiel takes a C int


class FromOpenSpiel:
    """Our kind of bot, from `make(game, seed)`, which returns a `pyspiel.Bot` for player 0 or a policy.

    It sees a state whose hidden cards are drawn afresh for each move, to fit the view. The table is turned
    so that it is player 0, the only one for which OpenSpiel's ISMCTS can pass.
    """

    def __init__(self, make: Callable[[Any, int], Any], seed: int | None = None) -> None:
        if not callable(make) or _is_player(make):
            raise BotError(
                f"give a function from a game and a seed to a bot or policy, not {short_repr(make)}"
            )
        self._make = make
        self.reset(seed)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_made": None}  # OpenSpiel's bots cannot be copied

    def reset(self, seed: int | None = None) -> None:
        self._rng = np.random.default_rng(seed_word(seed) & MAX_SEED)
        self._made: tuple[Rules, Any] | None = None

    def act(self, view: View) -> int:
        if not view.legal:
            raise HeartsError("a bot was asked to act out of turn: its view has no legal card")
        game = _game(view.rules)
        if self._made is None or self._made[0] != view.rules:
            self._made = view.rules, self._make(game, self._seed())
        player, history = self._made[1], _history(view, sample_tables(view, 1, self._seed()).table(0))
        if not _is_player(player):
            raise BotError(f"{short_repr(player)} has neither step(state) nor action_probabilities(state)")
        state = game.new_initial_state()
        if hasattr(player, "step"):
            _tell(player, state, history)
            return _card(_step(player, state))
        for action in history:
            state.apply_action(action)
        actions, odds = zip(*player.action_probabilities(state).items(), strict=True)
        shares = np.array(odds, np.float64)  # a network's may miss 1 by more than NumPy allows
        return _card(actions[self._rng.choice(len(actions), p=shares / shares.sum())])

    def _seed(self) -> int:
        return int(self._rng.integers(_SEEDS))


class ToOpenSpiel(pyspiel.Bot):  # type: ignore[misc]
    """A `pyspiel.Bot` for any player of `hearts`, from one of our bots. That gets only its seat's view."""

    def __init__(self, bot: BotLike, seed: int | None = None) -> None:
        pyspiel.Bot.__init__(self)
        self._entrant, self._rng = Entrant(bot), np.random.default_rng(seed_word(seed) & MAX_SEED)
        self._begun: set[int] = set()  # the seats that have been reset for this episode

    def restart(self) -> None:
        self._begun.clear()

    def restart_at(self, state: Any) -> None:
        self.restart()

    def step(self, state: Any) -> int:
        table, name = _table(state), self._entrant.name
        bot = self._entrant.instance(0 if self._entrant.acts_on_batches else table.turn)
        if table.turn not in self._begun:
            self._begun.add(table.turn)
            calls.reset(bot, name, int(self._rng.integers(2**32)), (table, table.turn))
        return theirs.to_action(calls.ask(bot, name, table.view(), table))

    def provides_policy(self) -> bool:
        return True

    def get_policy(self, state: Any) -> list[tuple[int, float]]:
        return self.step_with_policy(state)[0]

    def step_with_policy(self, state: Any) -> tuple[list[tuple[int, float]], int]:
        action = self.step(state)
        return [(action, 1.0)], action

    def close(self) -> None:
        self._entrant.close()


def _is_player(thing: object) -> bool:
    return not isinstance(thing, type) and (hasattr(thing, "step") or hasattr(thing, "action_probabilities"))


@functools.cache
def _game(rules: Rules) -> Any:
    return pyspiel.load_game("hearts", theirs.game_parameters(rules))


def _history(view: View, world: Table) -> list[int]:
    """Return the actions that lead to `world`, turned so that the viewer is player 0."""
    seats = [(view.seat + place) % 4 for place in range(4)]
    deal, passes = world.deal, world.passes
    # Passes are simultaneous, so the viewer may as well be the first to choose.
    passed = [card for seat in seats[: 1 if view.passing else 4] for card in passes[seat]]
    actions = [*passed, *(play.card for play in view.plays)]
    return theirs.history(view.pass_offset, [deal[seat] for seat in seats], actions)


def _tell(bot: Any, state: Any, history: list[int]) -> None:
    """Bring a bot and the initial state to the position. Not every bot has `restart_at`."""
    bot.restart()
    forced = bot.provides_force_action()
    for action in history:
        if (player := state.current_player()) == 0 and forced:
            bot.force_action(state, action)
        else:
            bot.inform_action(state, player, action)
        state.apply_action(action)


def _step(bot: Any, state: Any) -> Any:
    """OpenSpiel's PolicyBot asks `any(actions)`, and so takes a lone action 0, which is 2♣, for no action."""
    legal = state.legal_actions()
    action = bot.step(state)
    may_be_misled = legal == [0] or (isinstance(bot, PolicyBot) and 0 in legal)
    return 0 if action == pyspiel.INVALID_ACTION and may_be_misled else action


def _card(action: Any) -> int:
    if isinstance(action, bool) or action not in range(52):
        raise BotError(f"OpenSpiel's player 0 chose the action {action}, and cards are 0 to 51")
    return theirs.to_card(int(action))


def _table(state: Any) -> Table:
    game = state.get_game()
    if game.get_type().short_name != "hearts":
        raise HeartsError(f"this bot plays OpenSpiel's hearts, not {game.get_type().short_name}")
    if state.is_terminal() or state.is_chance_node():
        raise HeartsError("no player has a card to choose in this state")
    rules, history = theirs.game_rules(game.get_parameters()), state.history()
    cards = list(map(theirs.to_card, history[1:]))
    number, hands = theirs.HAND_NUMBERS[history[0]], [cards[seat:52:4] for seat in range(4)]
    if history[0] and rules.passing == "none":  # OpenSpiel draws a direction even with pass_cards=false
        rules = dataclasses.replace(rules, passing="left_right_across_hold")
    table = Table(rules, 0, hand_number=number, hands=hands, dealer=theirs.DEALER)
    for card in cards[52:]:
        table.play(card)
    return table
