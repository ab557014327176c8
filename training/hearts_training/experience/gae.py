"""Generalised advantage estimation (Schulman et al., 2016)."""

import numpy as np
import torch
from torch import Tensor

from hearts_env import HeartsError
from hearts_training.batch import Batch
from hearts_training.experience.lambda_returns import write_advantages


def gae(batch: Batch, values: Tensor, gae_lambda: float, discount: float = 1.0) -> Tensor:
    """Return by how much each decision's lambda-return exceeds its value, in the shape of `values`.

    With values (B,), a step goes to the seat's own next decision. With values (B, 4), for all four seats in
    order from the one that decides, a step goes to the next decision at the table, which has less noise.
    """
    if batch.whole is not batch or values.shape not in ((len(batch),), (len(batch), 4)):
        raise HeartsError(
            f"gae takes a whole batch, as `play` returned it, and values of shape ({len(batch)},) or "
            f"({len(batch)}, 4); these have {tuple(values.shape)}"
        )
    if values.ndim == 1:
        columns = batch.reward[:, None], values[:, None], batch.next, torch.zeros_like(batch.next)
    else:
        columns = batch.table_rewards, values, batch.next_at_table, batch.seat
    rewards, worth, following, seats = (np.ascontiguousarray(t.detach().cpu().numpy()) for t in columns)
    advantages = np.empty(worth.shape, np.float32)
    write_advantages(rewards, worth, following, seats, float(discount), float(gae_lambda), advantages)
    return torch.from_numpy(advantages).view(values.shape).to(values.device)
