"""Trains the network that tells `expert` how the hidden cards probably lie."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path

import loky
import numpy as np
import safetensors.torch
import torch

from hearts_agents.arena.entrant import Entrant
from hearts_agents.arena.lineup import Lineup
from hearts_agents.bots.choosing import skip_to_decisions
from hearts_agents.loading import load_policy
from hearts_agents.networks.onnx_model import ENCODING_KEY
from hearts_agents.search.belief_features import POSSIBLE, SEAT_FEATURES
from hearts_agents.search.beliefs import ENCODING, encode_belief_features, unseen_cards
from hearts_agents.search.dealing import LENGTH_ODDS, blank_ways, deal_by_suit
from hearts_env import FileError, Rules
from hearts_env.cards import card_flags
from hearts_env.engine import batch, view_rows
from hearts_env.engine import layout as at
from hearts_env.files import read_bytes, write_atomically
from hearts_training.config.schema import MixConfig, NetworkConfig, TrainConfig
from hearts_training.distributed.hardware import Hardware, prepared_process
from hearts_training.experience.deals import practice_tables
from hearts_training.models.export import onnx_bytes
from hearts_training.optimisers.soap import Soap
from hearts_training.runs.checkpoint import MAX_CHECKPOINT_BYTES, copy_tensors
from hearts_training.runs.status import Status
from hearts_training.search_models.belief_network import BeliefNetwork
from hearts_training.search_models.belief_targets import tally_deals

# People do not play as the policy does, so the seats that it learns from do not always either.
_OTHER_PLAYERS = {"normal": 0.08, "heuristic": 0.08, "easy": 0.02}
_RANDOM_CARDS = 0.02
_TEMPERATURE = 0.5

_SIZE = NetworkConfig(width=192, depth=2, suit_width=96, card_width=80, gated=True)
_TABLES, _KEPT_POSITIONS, _MINIBATCH = 1024, 0.4, 512
_SAMPLES = 8  # deals drawn for each position
_LEARNING_RATE = 4e-3
_FEWEST_TABLES, _MOST_THREADS, _CHECKPOINT_SECONDS = 32, 2, 30


def train_beliefs(
    policy: str, rules: Rules, hands: int, seed: int, checkpoint: Path, report: Callable[[Status], None]
) -> bytes:
    """Watch hands that `policy` mostly plays, and return the trained network as ONNX.

    It goes on from `checkpoint` if that exists, and ends with the weights that it would have had anyway.
    """
    hardware = Hardware.choose(TrainConfig(hands=hands, device="cpu"))
    with prepared_process(hardware, min(loky.cpu_count(), _MOST_THREADS)):
        torch.manual_seed(seed)
        network, watched = BeliefNetwork(_SIZE), torch.tensor(0)
        optimiser = Soap(network.named_parameters(), hardware.dtype)
        players = [Entrant(load_policy(policy, None, _TEMPERATURE)), *map(Entrant, _OTHER_PLAYERS)]
        state = {"hands": watched, **network.state_dict(), **optimiser.state}
        if checkpoint.exists():
            _restore(checkpoint, state)
        first, started, saved_at = int(watched), time.monotonic(), time.monotonic()
        for done in range(first, hands, _TABLES):
            rng, tables = np.random.default_rng([seed, done]), min(hands - done, _TABLES)
            rows = rng.permutation(_positions(players, rules, max(tables, _FEWEST_TABLES), rng))
            for minibatch in np.array_split(rows, max(len(rows) // _MINIBATCH, 1)):
                network.zero_grad()
                loss = _loss(network, minibatch, hardware, int(rng.integers(2**63)))
                loss.backward()  # type: ignore[no-untyped-call]
                for name, weights in network.named_parameters():
                    optimiser.step(
                        name, _LEARNING_RATE * (1 - done / hands), 0.01 if weights.ndim == 2 else 0
                    )
            watched += tables
            if time.monotonic() - saved_at >= _CHECKPOINT_SECONDS:
                tensors = {name: tensor.contiguous() for name, tensor in state.items()}
                write_atomically(checkpoint, safetensors.torch.save(tensors))
                saved_at = time.monotonic()
            report(_status(first, int(watched), hands, time.monotonic() - started))
    metadata = {ENCODING_KEY: ENCODING, "hands": str(hands), "seed": str(seed)}
    return onnx_bytes(network, encode_belief_features, metadata)


def _restore(checkpoint: Path, state: Mapping[str, torch.Tensor]) -> None:
    try:
        copy_tensors(safetensors.torch.load(read_bytes(checkpoint, MAX_CHECKPOINT_BYTES)), state)
    except (safetensors.SafetensorError, FileError):
        raise FileError(f"cannot go on from {checkpoint}; delete it, to begin this stage again") from None


def _status(first: int, done: int, hands: int, seconds: float) -> Status:
    speed = (done - first) / max(seconds, 1e-9)
    return Status(done / hands, done, seconds, (hands - done) / speed, speed, {})


def _positions(players: list[Entrant], rules: Rules, tables: int, rng: np.random.Generator) -> at.Rows:
    rows, kept = practice_tables(rules, MixConfig(other_rules=0.25, endgames=0.1), tables, rng), []
    shares = [1 - sum(_OTHER_PLAYERS.values()), *_OTHER_PLAYERS.values()]
    lineup, live = Lineup(players, rng.choice(len(players), (tables, 4), p=shares)), np.arange(tables)
    lineup.reseed(int(rng.integers(2**63)))
    while len(live := live[: skip_to_decisions(rows, live)]):
        before, slips = rows[live], np.empty(len(live), np.int64)
        kept.append(before[(before[:, at.PHASE] == at.PLAYING) & (rng.random(len(live)) < _KEPT_POSITIONS)])
        batch.random_cards(before, int(rng.integers(2**63)), slips)
        batch.move(rows, live, np.where(rng.random(len(live)) < _RANDOM_CARDS, slips, lineup.act(rows, live)))
    return np.concatenate(kept)


def _loss(network: BeliefNetwork, rows: at.Rows, hardware: Hardware, seed: int) -> torch.Tensor:
    """Return a loss whose gradient is that of the real deals' negative log-likelihood.

    That gradient is the network's own samples' mean score, less the real deal's.
    """
    views = view_rows(rows, np.arange(len(rows)))
    encoded = encode_belief_features(views, padded=True)
    with hardware.autocast():
        scores = network(*hardware.tensors(encoded))
    position, card = np.nonzero(card_flags(unseen_cards(views)))
    cards, lengths = scores[: len(card)], scores[len(encoded.cards) :].view(-1, *LENGTH_ODDS)[: len(rows)]

    possible = encoded.cards[: len(card), POSSIBLE : 3 * SEAT_FEATURES : SEAT_FEATURES] != 0
    odds, sampled = np.zeros((len(rows), 3, 52)), np.empty((len(rows), _SAMPLES, 4), np.int64)
    odds[position, :, card] = cards.detach().exp().numpy() * possible
    deal_by_suit(views, odds, lengths.detach().double().exp().numpy(), seed, blank_ways(), sampled)

    card_counts, length_counts = np.zeros(odds.shape, np.float32), np.zeros(lengths.shape, np.float32)
    tally_deals(rows, sampled, 1 / _SAMPLES, card_counts, length_counts)
    tally_deals(rows, rows[:, None, at.HAND : at.HAND + 4].copy(), -1.0, card_counts, length_counts)
    by_card: torch.Tensor = cards * hardware.tensor(card_counts[position, :, card])
    by_length: torch.Tensor = lengths * hardware.tensor(length_counts)
    return (by_card.sum() + by_length.sum()) / len(rows)
