"""Turns a network into the bytes of an ONNX file."""

import logging
import warnings
from collections.abc import Callable

import onnx
import torch

from hearts_agents.networks.encodings import Encoded
from hearts_agents.networks.onnx_model import (
    FORMAT_VERSION,
    VERSION_KEY,
)
from hearts_env import Table, Views
from hearts_env.engine import layout as at
from hearts_env.engine import rows_of
from hearts_training.models.stock import Policy


def onnx_bytes(policy: Policy, encoder: Callable[[at.Rows], Encoded], metadata: dict[str, str]) -> bytes:
    example = encoder(rows_of(Views.of([Table(seed=seed, hand_number=3).view() for seed in range(5)])))
    positions, cards = torch.export.Dim("positions"), torch.export.Dim("cards")
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            policy.eval(),
            tuple(map(torch.from_numpy, example)),
            input_names=Encoded._fields,
            output_names=["scores"],
            dynamic_shapes=[{0: positions}, {0: positions}, {0: cards}, {0: cards}],
            opset_version=18,
            optimize=False,  # keeps the weights under their names; onnxruntime optimises on loading
            verbose=False,
        )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        del part.metadata_props[:]  # stack traces, with the paths of the exporting machine
    onnx.helper.set_model_props(model, {VERSION_KEY: FORMAT_VERSION, **metadata})
    return bytes(model.SerializeToString())
