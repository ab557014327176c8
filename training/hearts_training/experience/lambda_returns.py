"""GAE's pass from the last decision back to the first."""

from hearts_env.engine.layout import Floats, Ints
from hearts_training.compiler import kernel


@kernel
def write_advantages(
    rewards: Floats, values: Floats, following: Ints, seats: Ints, discount: float, decay: float, out: Floats
) -> None:
    for index in range(len(values) - 1, -1, -1):
        after = following[index]
        for place in range(values.shape[1]):
            later = 0.0
            if after >= 0:
                then = place + seats[index] - seats[after] & 3  # the same seat, counted from the next decider
                later = values[after, then] + decay * out[after, then]
            out[index, place] = rewards[index, place] + discount * later - values[index, place]
