"""The networks that come with the package."""

import functools
from pathlib import Path

from hearts_agents.beliefs import Beliefs
from hearts_agents.onnx_model import OnnxModel


def path(name: str) -> Path:
    return Path(__file__).with_name("weights") / f"{name}.onnx"


@functools.cache
def model(name: str) -> OnnxModel:
    return OnnxModel.read(path(name))


@functools.cache
def beliefs(name: str) -> Beliefs:
    return Beliefs(path(name))
