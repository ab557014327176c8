"""Settings for a run that goes on from a trained policy, which those for a blank one would wreck."""

import math

from hearts_training.config.schema import Config, PpoConfig
from hearts_training.runs.checkpoint import Checkpoint

_BLANK_CRITIC_RATE = 3e-3
_SHARE_OF_THE_RATE = 1 / 3  # at the whole of it, `quick` wears `hard` down


def suited_to_start(config: Config, start: Checkpoint) -> Config:
    """Fill in those of the rates and the entropy bonus that the user left unset.

    A step adds noise, which takes time to settle again. So the rate follows that of the start's own run,
    times the root of how much longer this run is. The entropy bonus comes back up as far as the rate does.
    """
    section, was, train = config.algorithm_settings, start.config, config.train
    if train.hands:
        length = train.hands / max(start.progress.hands, 1)
    else:
        length = 60 * train.minutes / max(start.progress.seconds, 1)
    rate = min(
        _SHARE_OF_THE_RATE * was.algorithm_settings.learning_rate * math.sqrt(length), section.learning_rate
    )
    suited = {"learning_rate": rate}
    if isinstance(section, PpoConfig):
        end = section.entropy_end
        if was.train.algorithm == "ppo" and "entropy_end" not in section.model_fields_set:
            end = min(end, was.ppo.entropy_end)
        warmth = min(rate / PpoConfig().learning_rate, 1)
        suited["entropy_end"] = end
        suited["entropy_start"] = end + (section.entropy_start - end) * warmth
        if not start.part("critic/") and "learning_rate" not in section.model_fields_set:
            suited["critic_learning_rate"] = max(rate, _BLANK_CRITIC_RATE)
    unset = {
        key: float(f"{value:.3g}") for key, value in suited.items() if key not in section.model_fields_set
    }
    return config.changed(train.algorithm, **unset)
