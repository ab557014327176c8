"""A network as the algorithms see it: a score for each legal card of a batch of tables.

Shapes in comments: B positions, and their C legal cards, which lie end to end in order of id.
"""

import copy
from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from hearts_agents.bots.users_code import import_named
from hearts_agents.networks.encodings import SUITS_V1, Encoding, padded_size
from hearts_env import HeartsError
from hearts_env.checks import short_repr
from hearts_env.engine import layout as at
from hearts_env.engine import observe_rows
from hearts_training.config.schema import NetworkConfig
from hearts_training.distributed.hardware import Hardware
from hearts_training.models.stock import Policy
from hearts_training.users_code import explained


class Actor(ABC):
    """`module` is in eval mode, except while gradients are taken."""

    module: nn.Module
    encoding: Encoding  # for the rule options that it can see
    hardware: Hardware

    @abstractmethod
    def inputs(self, rows: at.Rows) -> dict[str, NDArray[Any]]:
        """Return the module's arguments, under the names that an exported file gives them."""

    @abstractmethod
    def forward_with_trunk(self, rows: at.Rows) -> tuple[Tensor, Tensor | None]:
        """Return the scores (C,), and any layer that a critic may share, with its padding."""

    def forward(self, rows: at.Rows) -> Tensor:
        return self.forward_with_trunk(rows)[0]

    @torch.no_grad()
    def scores(self, rows: at.Rows) -> at.Floats:
        """Score as an ONNX model does, so that a policy in training can be a bot."""
        return self.forward(rows).cpu().numpy()

    def log_softmax(self, scores: Tensor, rows: at.Rows) -> Tensor:
        position = self.hardware.tensor(np.arange(len(rows)).repeat(legal_counts(rows)))  # (C,)
        best = scores.new_zeros(len(rows)).scatter_reduce(
            0, position, scores.detach(), "amax", include_self=False
        )
        scores = scores - best.gather(0, position)
        totals = scores.new_zeros(len(rows)).scatter_add(0, position, scores.exp())
        return scores - totals.log().gather(0, position)

    def of_cards(self, values: Tensor, rows: at.Rows, cards: at.Ints) -> Tensor:
        """Pick from `values` (C,) that of one legal card in each position."""
        counts = legal_counts(rows)
        places = np.bitwise_count(rows[:, at.LEGAL] & (1 << cards) - 1)
        return values.gather(0, self.hardware.tensor(np.cumsum(counts) - counts + places))

    def copy(self, hardware: Hardware | None = None) -> Self:
        twin = copy.copy(self)
        twin.hardware = hardware or self.hardware
        twin.module = copy.deepcopy(self.module).to(twin.hardware.device)
        return twin


class StockActor(Actor):
    module: Policy

    def __init__(self, network: NetworkConfig, hardware: Hardware) -> None:
        self.module, self.hardware = Policy(network).to(hardware.device).eval(), hardware
        self.encoding = self.module.encoding
        _scale_output(self.module.score_card, network.score_scale)

    def inputs(self, rows: at.Rows) -> dict[str, NDArray[Any]]:
        return self.encoding.encode(rows)._asdict()

    def forward_with_trunk(self, rows: at.Rows) -> tuple[Tensor, Tensor]:
        encoded = self.encoding.encode(rows, padded=True)
        with self.hardware.autocast():
            scores, trunk = self.module.forward_with_trunk(*self.hardware.tensors(encoded))
        return scores[: int(np.searchsorted(encoded.owners, 4 * len(rows)))], trunk


class ObservationActor(Actor):
    """Any module from the environment's observation to 52 logits."""

    encoding = SUITS_V1  # the observation shows the same options

    def __init__(self, network: NetworkConfig, hardware: Hardware) -> None:
        self.name, self.hardware = f"network.factory {network.factory!r}", hardware
        with explained(f"{self.name} cannot be imported"):
            factory = import_named(network.factory)
        with explained(f"{self.name} cannot be built with the options {short_repr(network.options)}"):
            module = factory(**copy.deepcopy(network.options))
        if not isinstance(module, nn.Module):
            raise HeartsError(f"{self.name} made {short_repr(module)}, which is not a torch.nn.Module")
        self.module = module.to(hardware.device).eval()
        _scale_output(module, network.score_scale)

    def inputs(self, rows: at.Rows) -> dict[str, NDArray[Any]]:
        return {"observation": observe_rows(rows, rows[:, at.TURN].copy())["observation"]}

    def forward_with_trunk(self, rows: at.Rows) -> tuple[Tensor, None]:
        # Real positions are the padding, since zeros would skew a batch norm.
        padded = rows[np.arange(padded_size(len(rows))) % len(rows)]
        seen = observe_rows(padded, padded[:, at.TURN].copy())
        with explained(f"{self.name} failed on a batch of observations"), self.hardware.autocast(self.module):
            logits = self.module(self.hardware.tensor(seen["observation"]))
        if not (isinstance(logits, Tensor) and logits.shape == (len(padded), 52)):
            found = (
                f"shape {tuple(logits.shape)}" if isinstance(logits, Tensor) else f"a {type(logits).__name__}"
            )
            raise HeartsError(f"{self.name} must return logits of shape ({len(padded)}, 52), not {found}")
        legal = self.hardware.tensor(np.flatnonzero(seen["action_mask"][: len(rows)].view(np.bool_)))
        return logits.flatten().gather(0, legal).float(), None

    def check(self, rows: at.Rows) -> None:
        """Raise unless the module can be copied and trained. A lazy one takes its shape here."""
        for name, entry in self.module.state_dict().items():
            if not isinstance(entry, Tensor):
                raise HeartsError(f"{self.name} has {name} in its state_dict, and only tensors can be stored")
        finite = np.isfinite(self.scores(rows)).all()
        with explained(f"{self.name} cannot be copied"):
            trial = self.copy()
        trial.module.train()
        scores = trial.forward(rows)
        if not (finite and scores.isfinite().all()):
            raise HeartsError(f"{self.name} gives a legal card a logit that is NaN or infinite")
        if not scores.requires_grad:
            raise HeartsError(f"{self.name} has no parameter that its logits can learn through")
        with explained(f"{self.name} failed in its backward pass"):
            scores.sum().backward()  # type: ignore[no-untyped-call]
        for name, weights in trial.module.named_parameters():
            if weights.grad is not None and not weights.grad.to_dense().isfinite().all():
                raise HeartsError(f"{self.name} gives {name} a gradient that is NaN or infinite")


def _scale_output(module: nn.Module, scale: float) -> None:
    """A hook leaves the weights under their names, and is copied and exported with the module."""
    if scale != 1:
        module.register_forward_hook(lambda module, inputs, output: scale * output)


def build_actor(network: NetworkConfig, hardware: Hardware, example: at.Rows) -> Actor:
    """Return the config's network with fresh weights. A user's is tried on `example` first."""
    if not network.factory:
        return StockActor(network, hardware)
    actor = ObservationActor(network, hardware)
    actor.check(example)
    return actor


def legal_counts(rows: at.Rows) -> at.Ints:
    return np.bitwise_count(rows[:, at.LEGAL]).astype(np.int64)


def legal_places(rows: at.Rows) -> at.Flags:
    """Return the mask (B, 13) that spreads the scores (C,) out, one row to a position."""
    return np.arange(13) < legal_counts(rows)[:, None]
