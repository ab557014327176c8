"""A payoff function of the user's, put into points and carried from hand to hand of a game."""

import copy
import dataclasses

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from hearts_agents.arena.entrant import Entrant
from hearts_agents.arena.lineup import Lineup
from hearts_agents.value.game_value import game_values
from hearts_env import HeartsError
from hearts_env.checks import short_repr
from hearts_env.engine import layout as at
from hearts_training.config.passed import import_code
from hearts_training.config.schema import Config
from hearts_training.experience.deals import Dealer
from hearts_training.experience.finished_hands import FinishedHands, finished_hands
from hearts_training.experience.games import goes_on
from hearts_training.experience.rewards import Account
from hearts_training.experience.trial_hands import trial_hands
from hearts_training.users_code import explained

Doubles = NDArray[np.float64]

_TRIAL_HANDS, _TRIAL_GAMES = 4096, 1024
_WIDEST_RANGE = 52  # points; by its spread alone, a rare prize would be scaled up without bound
_TOTALS_FEATURES = 10
_REMEMBERED = 192  # hands, by whose payoffs a resume notices changed code


class UsersPayoff(nn.Module):
    """A module, so that what `fit` finds goes into checkpoints. Until then it pays as the function does."""

    counts_only_scores = False
    offset: Tensor
    scale: Tensor
    totals_weights: Tensor  # of `_features`: what the rest of a game will pay
    remembered_payoffs: Tensor  # all zeros for a payoff that is random

    def __init__(self, spec: str) -> None:
        super().__init__()
        self.name = f"train.payoff {spec!r}"
        with explained(f"{self.name} cannot be imported"):
            self._function = import_code(spec)
        self.register_buffer("offset", torch.zeros((), dtype=torch.float64))
        self.register_buffer("scale", torch.ones((), dtype=torch.float64))
        self.register_buffer("totals_weights", torch.zeros(_TOTALS_FEATURES, dtype=torch.float64))
        for name, array in vars(finished_hands(np.zeros((_REMEMBERED, at.ROW_SIZE), np.int64))).items():
            self.register_buffer(f"remembered_{name}", torch.from_numpy(array))
        self.register_buffer("remembered_payoffs", torch.zeros(_REMEMBERED, 13, 4, dtype=torch.float64))

    def call(self, hands: FinishedHands) -> Doubles:
        """Return what is paid after each trick, as (tables, 13, 4)."""
        with explained(f"{self.name} failed"):
            answer = self._function(copy.deepcopy(hands))  # it may write to the arrays
            paid = np.asarray(answer).astype(np.float64, order="C")
        by_hand, by_trick = hands.points.shape, hands.tricks.shape
        if paid.shape not in (by_hand, by_trick):
            found = f"shape {paid.shape}" if paid.ndim else short_repr(answer)
            raise HeartsError(
                f"{self.name} must return shape {by_hand}, tables by seats, not {found}; "
                f"or {by_trick} to pay after each trick"
            )
        if not np.isfinite(paid).all():
            raise HeartsError(f"{self.name} returned a payoff that is NaN or infinite")
        return paid if paid.shape == by_trick else np.pad(paid[:, None], ((0, 0), (12, 0), (0, 0)))

    def paid(self, rows: at.Rows) -> Doubles:
        return np.asarray(self.call(finished_hands(rows)).sum(axis=1))

    def account(self, finished: at.Rows, decisions: at.Rows, tables: at.Ints) -> Account:
        by_trick, scale = self.call(finished_hands(finished)), self.scale.item()
        paid, before_trick = by_trick.sum(axis=1), by_trick.cumsum(axis=1) - by_trick
        final = (paid + self._rest_of_game(finished) - self.offset.item()) * scale
        so_far = before_trick[tables, decisions[:, at.PLAY_COUNT] // 4] * scale
        return Account(paid, final.astype(np.float32), so_far.astype(np.float32))

    def tells_cards_apart(self, rows: at.Rows) -> bool:
        """Say whether it reads who took which card, and not just the scores."""
        hands = finished_hands(rows)
        others_tricks = dataclasses.replace(
            hands, taken=np.roll(hands.taken, 1, axis=0), tricks=np.roll(hands.tricks, 1, axis=0)
        )
        return not np.array_equal(self.call(hands), self.call(others_tricks))

    def fit(self, rows: at.Rows, config: Config) -> None:
        """Give the payoff the spread that points have on `rows`, since the settings are in points."""
        paid = self.paid(rows)
        if (paid == paid[0]).all():
            cause = (
                "" if rows[:, at.WINNERS].any() else ". None of them ended a game; mix.games = 1 plays games"
            )
            raise HeartsError(
                f"{self.name} paid the same in each of {len(rows):,} trial hands, "
                f"so there is nothing to learn{cause}"
            )
        if config.mix.games or config.mix.endgames:
            self._fit_rest_of_game(baseline_hands(config.changed("mix", games=1.0)))
        worth, points = paid + self._rest_of_game(rows), rows[:, at.POINTS : at.POINTS + 4]
        self.offset.fill_(worth.mean())
        self.scale.fill_(min(points.std() / worth.std(), _WIDEST_RANGE / np.ptp(worth)))
        self.remember(rows)

    def remember(self, rows: at.Rows) -> None:
        """Keep some hands with their payoffs. Moons and last hands are rare, and each make up a third."""
        kinds = (rows[:, at.SHOOTER] != at.NOBODY, rows[:, at.WINNERS] != 0)
        chosen = np.concatenate([*(rows[kind][: _REMEMBERED // 3] for kind in kinds), rows[:_REMEMBERED]])
        hands = finished_hands(chosen[:_REMEMBERED])
        for name, array in vars(hands).items():
            self.get_buffer(f"remembered_{name}").copy_(torch.from_numpy(array))
        if np.array_equal(paid := self.call(hands), self.call(hands)):
            self.remembered_payoffs.copy_(torch.from_numpy(paid))

    def pays_as_remembered(self) -> bool:
        names = [field.name for field in dataclasses.fields(FinishedHands)]
        hands = FinishedHands(**{name: self.get_buffer(f"remembered_{name}").numpy() for name in names})
        before = self.remembered_payoffs.numpy()
        return not before.any() or np.allclose(self.call(hands), before, atol=1e-6 * np.abs(before).max())

    def _fit_rest_of_game(self, rows: at.Rows) -> None:
        """Fit by least-squares TD (Bradtke and Barto, 1996).

        Only what the totals add to a hand's payoff is carried. Otherwise a payoff of `-points` would be a
        reason to end the game early.
        """
        hands = finished_hands(rows)
        alone = dataclasses.replace(
            hands, totals=np.zeros_like(hands.totals), winners=np.zeros_like(hands.winners)
        )
        prizes = (self.call(hands) - self.call(alone)).sum(axis=1).ravel()
        before, after = (side.reshape(-1, _TOTALS_FEATURES) for side in _features_around(rows))
        weights, *_ = np.linalg.lstsq(before.T @ (before - after), before.T @ prizes, rcond=1e-9)
        self.totals_weights.copy_(torch.from_numpy(weights))

    def _rest_of_game(self, rows: at.Rows) -> Doubles:
        """Return how much each hand changed what the rest of its game will pay."""
        if not self.totals_weights.any():
            return np.zeros((len(rows), 4))
        before, after = _features_around(rows)
        return np.asarray((after - before) @ self.totals_weights.numpy())


def baseline_hands(config: Config) -> at.Rows:
    """Return trial hands of `heuristic`, with `random` at a quarter of the seats to reach odd results too."""
    tables = _TRIAL_GAMES if config.mix.games else _TRIAL_HANDS
    seating = (np.random.default_rng(0).random((tables, 4)) < 0.25).astype(np.int64)
    lineup = Lineup([Entrant("heuristic"), Entrant("random")], seating)
    return trial_hands(Dealer(config), lineup, seed=0).reshape(-1, at.ROW_SIZE)


def _features_around(rows: at.Rows) -> tuple[Doubles, Doubles]:
    """Describe the totals before and after finished hands. A game that is over has nothing to come."""
    before = rows.copy()
    before[:, at.TOTAL : at.TOTAL + 4] -= rows[:, at.POINTS : at.POINTS + 4]
    return _features(before), _features(rows) * goes_on(rows)[:, None, None]


def _features(rows: at.Rows) -> Doubles:
    """Return (tables, 4, features): each seat's prospects, alone and times the way left to the target."""
    chances, places = np.empty((2, len(rows), 4), np.float32)
    game_values(rows, chances, places)
    totals = rows[:, at.TOTAL : at.TOTAL + 4] / rows[:, [at.TARGET]]
    prospects = np.stack([np.ones_like(totals), chances, places / 4, (places / 4) ** 2, totals], axis=2)
    way_left = 1 - totals.max(axis=1)
    return np.concatenate([prospects, prospects * way_left[:, None, None]], axis=2)
