"""Trains the network that tells `expert` who probably holds each hidden card."""

from collections.abc import Callable

import numpy as np
import torch

from hearts_agents import load
from hearts_agents.arena.lineup import Entrant, Lineup
from hearts_agents.bots.choosing import skip_to_decisions
from hearts_agents.networks.onnx_model import ENCODING_KEY
from hearts_agents.search import belief_features
from hearts_agents.search.beliefs import BELIEF_WIDTHS, encode_belief_features, unseen_cards
from hearts_env import Rules
from hearts_env.engine import batch, view_rows
from hearts_env.engine import layout as at
from hearts_training.algorithms.deals import practice_tables
from hearts_training.config.schema import MixConfig, NetworkConfig, TrainConfig
from hearts_training.distributed.hardware import Hardware, prepare_process
from hearts_training.models.export import onnx_bytes
from hearts_training.models.stock import Policy
from hearts_training.optimisers.soap import Soap

# People do not play as the policy does, so the seats that it learns from do not always either.
_OTHER_PLAYERS = {"normal": 0.08, "heuristic": 0.08, "easy": 0.02}
_RANDOM_CARDS = 0.02
_TEMPERATURE = 0.5

_SIZE = NetworkConfig(width=128, depth=1, suit_width=64, card_width=64)
_TABLES, _KEPT_POSITIONS, _MINIBATCH = 1024, 0.4, 512
_LEARNING_RATE = 4e-3


def train_beliefs(
    policy: str, hands: int, seed: int, report: Callable[[int], None] = lambda done: None
) -> bytes:
    """Watch hands that `policy` mostly plays, and return the trained network as ONNX."""
    hardware = Hardware.choose(TrainConfig(hands=hands, device="cpu"))
    prepare_process(hardware, 1)
    torch.manual_seed(seed)
    rng, network = np.random.default_rng(seed), Policy(_SIZE, BELIEF_WIDTHS, outputs=3)
    optimiser = Soap(network.named_parameters(), hardware.dtype)
    players = [Entrant(load(policy, temperature=_TEMPERATURE)), *map(Entrant, _OTHER_PLAYERS)]
    for done in range(0, hands, _TABLES):
        rows = rng.permutation(_positions(players, rng))
        for minibatch in np.array_split(rows, len(rows) // _MINIBATCH):
            network.zero_grad()
            _loss(network, minibatch, hardware).backward()  # type: ignore[no-untyped-call]
            optimiser.step(_LEARNING_RATE * (1 - done / hands), 0.01)
        report(min(done + _TABLES, hands))
    metadata = {ENCODING_KEY: belief_features.ENCODING, "hands": str(hands), "seed": str(seed)}
    return onnx_bytes(network, encode_belief_features, metadata)


def _positions(players: list[Entrant], rng: np.random.Generator) -> at.Rows:
    rows, kept = practice_tables(Rules(), MixConfig(other_rules=0.25, endgames=0.1), _TABLES, rng), []
    shares = [1 - sum(_OTHER_PLAYERS.values()), *_OTHER_PLAYERS.values()]
    lineup, live = Lineup(players, rng.choice(len(players), (_TABLES, 4), p=shares)), np.arange(_TABLES)
    lineup.reseed(int(rng.integers(2**63)))
    while len(live := live[: skip_to_decisions(rows, live)]):
        before, slips = rows[live], np.empty(len(live), np.int64)
        kept.append(before[(before[:, at.PHASE] == at.PLAYING) & (rng.random(len(live)) < _KEPT_POSITIONS)])
        batch.random_cards(before, int(rng.integers(2**63)), slips)
        batch.move(rows, live, np.where(rng.random(len(live)) < _RANDOM_CARDS, slips, lineup.act(rows, live)))
    return np.concatenate(kept)


def _loss(network: Policy, rows: at.Rows, hardware: Hardware) -> torch.Tensor:
    everywhere = np.arange(len(rows))
    encoded = encode_belief_features(view_rows(rows, everywhere), padded=True)
    position, card = np.nonzero(unseen_cards(rows)[:, None] >> np.arange(52) & 1)
    hands = rows[everywhere[:, None], at.HAND + (rows[:, [at.TURN]] + np.arange(1, 4)) % 4]
    holders = (hands[position] >> card[:, None] & 1).argmax(axis=1)
    possible = (
        encoded.cards[
            : len(card),
            belief_features.POSSIBLE : 3 * belief_features.SEAT_FEATURES : belief_features.SEAT_FEATURES,
        ]
        != 0
    )
    with hardware.autocast():
        logits = network(*hardware.tensors(encoded))[: len(card)]
    logits = logits.masked_fill(hardware.tensor(~possible), -1e9).T.contiguous()  # (3, hidden cards)
    return -logits.log_softmax(0).gather(0, hardware.tensor(holders)[None]).mean()  # type: ignore[no-any-return]
