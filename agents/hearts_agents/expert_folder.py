"""The folder that `hearts expert` writes. Version 1 has only the rollout policy and the beliefs."""

import dataclasses
import hashlib
import json
from pathlib import Path
from typing import Self

from hearts_env import FileError
from hearts_env.checks import short_repr
from hearts_env.files import read_bytes

FORMAT_VERSION = 2
ROLLOUTS, BELIEFS, PRIOR, MANIFEST = FILES = "expert.onnx", "beliefs.onnx", "prior.onnx", "expert.json"

UNFINISHED = "unfinished-expert"  # the folder inside, where `hearts expert` works
WHOLE = f"{UNFINISHED}/whole"  # a new expert, while its files replace the old one's

_MAX_MANIFEST_BYTES = 64 * 1024


def files_of(folder: Path) -> Path:
    """Return where the bot's files are. Four cannot be replaced at once, and a mixture must never play."""
    return folder / WHOLE if (folder / WHOLE / MANIFEST).exists() else folder


@dataclasses.dataclass(frozen=True)
class Manifest:
    trusted_prior: bool  # as far as the shipped expert trusts `hard`
    sampled: bool  # whether the rollouts draw their cards
    made_from: object  # what the command was given; it has no say in the play
    sha256: str

    @staticmethod
    def text(trusted_prior: bool, sampled: bool, made_from: object) -> str:
        fields = {"trusted_prior": trusted_prior, "sampled": sampled, "made_from": made_from}
        return json.dumps({"version": FORMAT_VERSION, **fields}, indent=2) + "\n"

    @classmethod
    def read(cls, path: Path) -> Self:
        data = read_bytes(path, _MAX_MANIFEST_BYTES)
        try:
            fields = json.loads(data)
            version = fields["version"]
        except (ValueError, KeyError, TypeError, RecursionError):
            raise FileError(f"{path} is damaged: it must be a JSON object with a version") from None
        if version != FORMAT_VERSION:
            raise FileError(
                f"{path} has version {short_repr(version)}, which needs a newer release of hearts-env"
            )
        for key in ("trusted_prior", "sampled"):
            if not isinstance(fields.get(key), bool):
                raise FileError(f"{path} is damaged: {key} must be true or false")
        digest = hashlib.sha256(data).hexdigest()
        return cls(fields["trusted_prior"], fields["sampled"], fields.get("made_from"), digest)

    def file_hash(self) -> tuple[str, str]:
        return MANIFEST, self.sha256
