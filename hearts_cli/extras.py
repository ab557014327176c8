"""Tells users what to install when a command needs the `train` extra."""

from importlib.util import find_spec

from hearts_cli.console import fail

_TRAIN_EXTRA = ("torch", "tensorboard", "safetensors", "onnx", "onnxscript", "tomli_w")


def require_train_extra(command: str) -> None:
    if missing := [name for name in _TRAIN_EXTRA if find_spec(name) is None]:
        fail(
            f"`hearts {command}` needs the train extra (missing: {', '.join(missing)}).\n"
            'In a checkout, run: pip install ".[train]"\n'
            'Or from a git URL:  pip install "hearts-env[train] @ git+URL"'
        )
