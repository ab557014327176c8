"""Settings for a run that goes on from a trained policy, which those for a blank one would wreck."""

import math

from hearts_training.config.schema import AlgorithmSettings, PpoSettings, TrainConfig
from hearts_training.runs.checkpoint import Checkpoint

_BLANK_RATE = 3e-3
_SHARE_OF_THE_RATE = 1 / 3  # at the whole of it, `quick` wears `hard` down


def suited_to_start(settings: AlgorithmSettings, train: TrainConfig, start: Checkpoint) -> AlgorithmSettings:
    """Fill in those of the rates and the entropy bonus that the algorithm has and the user left unset.

    A step adds noise, which takes time to settle again. So the rate follows that of the start's own run,
    times the root of how much longer this run is. The entropy bonus comes back up as far as the rate does.
    """
    was, now, chosen = start.config.algorithm_values(), settings.model_dump(), settings.model_fields_set
    if train.hands:
        length = train.hands / max(start.progress.hands, 1)
    else:
        length = 60 * train.minutes / max(start.progress.seconds, 1)
    rate = min(_SHARE_OF_THE_RATE * was["learning_rate"] * math.sqrt(length), settings.learning_rate)
    suited = {"learning_rate": rate}
    if {"entropy_start", "entropy_end"} <= now.keys():
        end = now["entropy_end"]
        if "entropy_end" not in chosen:
            end = min(end, was.get("entropy_end", end))
        warmth = min(rate / PpoSettings().learning_rate, 1)
        suited |= {"entropy_start": end + (now["entropy_start"] - end) * warmth, "entropy_end": end}
    if "learning_rate" not in chosen:
        suited["blank_learning_rate"] = max(rate, _BLANK_RATE)
    unset = {key: float(f"{value:.3g}") for key, value in suited.items() if key not in chosen}
    return settings.model_copy(update=unset)
