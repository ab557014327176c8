"""Fits the game-value model to games of self-play under every rule set."""

import json
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from hearts_agents.arena.inputs import input_files
from hearts_agents.bots.protocol import BuiltInBot
from hearts_agents.loading import load_policy
from hearts_agents.public_names import public_name
from hearts_agents.search.rollouts import play_out
from hearts_agents.value import game_value
from hearts_env import Rules
from hearts_env.engine import batch, blank_rows
from hearts_env.engine import layout as at
from hearts_env.files import check_output, write_atomically
from hearts_env.rules import CHOICES
from hearts_training.distributed.hardware import CPU, prepared_process

_MOST_HANDS = 60  # under some rules the totals drift down, and a game may never end
_LAMBDA = 0.6  # of TD(λ): the next hand's value is a far less noisy target than the game's winner
_SWEEPS, _STEPS, _MINIBATCH, _LEARNING_RATE = 20, 500, 2048, 0.02
_PAIRS = torch.triu_indices(4, 4, 1)


class GameValue(nn.Module):
    """The twin of `game_value.estimate`. Its seats are in order of total."""

    def __init__(self) -> None:
        super().__init__()
        self.hidden = nn.Linear(game_value.INPUTS, game_value.HIDDEN)
        self.output = nn.Linear(game_value.HIDDEN, game_value.OUTPUTS)

    def forward(self, inputs: Tensor, gaps: Tensor) -> tuple[Tensor, Tensor]:
        """Return the logits of winning (B, 4), and of each pair's better seat staying ahead (B, 6)."""
        outputs = self.output(self.hidden(inputs).relu()).view(-1, 2, 3)
        costs = gaps[:, None] * (outputs + (outputs**2 + 1).sqrt())
        winning, placing = nn.functional.pad(costs.cumsum(2), (1, 0)).unbind(1)
        return -winning, placing[:, _PAIRS[1]] - placing[:, _PAIRS[0]]


def play_games(bot: BuiltInBot, games: int, rng: np.random.Generator) -> at.Rows:
    """Return every finished hand, game after game."""
    tables = np.concatenate([blank_rows(_draw_rules(rng), 1) for _ in range(games)])
    batch.start(tables, rng.integers(2**63, size=games), np.zeros(games, np.int64))
    playing, hands, numbers = np.arange(games), list[at.Rows](), []
    while len(playing) and len(hands) < _MOST_HANDS:
        play_out(tables, bot)
        hands.append(tables[playing])
        numbers.append(playing)
        playing = playing[tables[playing, at.PHASE] != at.GAME_OVER]
        batch.next_hands(tables, playing)
    return np.concatenate(hands)[np.argsort(np.concatenate(numbers), kind="stable")]


def _draw_rules(rng: np.random.Generator) -> Rules:
    if rng.random() < 0.25:
        return Rules()
    options = {
        name: values[rng.integers(len(values))] for name, values in CHOICES.items() if rng.random() < 0.7
    }
    return Rules(**options, target=100 if rng.random() < 0.2 else round(300 ** rng.random() ** 0.6))


def network_inputs(hands: at.Rows) -> tuple[Tensor, Tensor]:
    inputs, gaps = (
        np.empty((len(hands), game_value.INPUTS), np.float32),
        np.empty((len(hands), 3), np.float32),
    )
    game_value.write_inputs(hands, inputs, gaps)
    return torch.from_numpy(inputs), torch.from_numpy(gaps)


def fit(hands: at.Rows, seed: int, steps: int = _STEPS) -> GameValue:
    torch.manual_seed(seed)
    model, (inputs, gaps) = GameValue(), network_inputs(hands)
    optimiser = torch.optim.Adam(model.parameters())
    followed = torch.from_numpy(np.flatnonzero(hands[1:, at.HAND_NUMBER]))  # by another hand of their game
    for sweep in range(_SWEEPS):
        with torch.no_grad():
            wins, ahead = _targets(hands, model(inputs, gaps), _LAMBDA if sweep else 1.0)
        optimiser.param_groups[0]["lr"] = _LEARNING_RATE * (1 - sweep / _SWEEPS) ** 2
        for chosen in followed[torch.randint(len(followed), (steps, _MINIBATCH))]:
            winning, placing = model(inputs[chosen], gaps[chosen])
            loss = nn.functional.cross_entropy(winning, wins[chosen])
            loss += nn.functional.binary_cross_entropy_with_logits(placing, ahead[chosen])
            optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            optimiser.step()
    return model


def _targets(hands: at.Rows, logits: tuple[Tensor, Tensor], decay: float) -> tuple[Tensor, Tensor]:
    """Return the λ-returns of what the model predicts, in its order of seats."""
    totals, (first, second) = hands[:, at.TOTAL : at.TOTAL + 4], _PAIRS.numpy()
    winning, placing = logits
    each, order = np.arange(len(hands))[:, None], totals.argsort(axis=1)
    # values[hand, a, b] is the chance that seat a ends ahead of seat b, and for b = 4 that it wins.
    values = np.zeros((len(hands), 4, 5), np.float32)
    values[each, order, 4] = winning.softmax(1).numpy()
    values[each, order[:, first], order[:, second]] = placing.sigmoid().numpy()
    values[each, order[:, second], order[:, first]] = (-placing).sigmoid().numpy()
    over = hands[:, at.PHASE] == at.GAME_OVER
    winners = hands[over, at.WINNERS, None] >> np.arange(4) & 1
    values[over, :, 4] = winners / winners.sum(axis=1, keepdims=True)
    values[over, :, :4] = (1 + np.sign(totals[over, None, :] - totals[over, :, None])) / 2
    returns = values.copy()
    for number in range(hands[:, at.HAND_NUMBER].max(), 0, -1):
        later = np.flatnonzero(hands[:, at.HAND_NUMBER] == number)
        returns[later - 1] = (1 - decay) * values[later] + decay * returns[later]
    wins, ahead = returns[each, order, 4], returns[each, order[:, first], order[:, second]]
    return torch.from_numpy(wins), torch.from_numpy(ahead)


def weights_json(model: GameValue, **origin: str | int) -> str:
    weights = {name: value.double().numpy().round(5).tolist() for name, value in model.state_dict().items()}
    return json.dumps({"version": 1, **origin, **weights})  # no line ending for a checkout to change


def make_game_value(policy: str, out: Path, games: int, seed: int) -> None:
    check_output(out, input_files([policy]))
    with prepared_process(CPU, threads=1):
        model = fit(play_games(load_policy(policy), games, np.random.default_rng(seed)), seed)
    write_atomically(out, weights_json(model, policy=public_name(policy), games=games, seed=seed))
