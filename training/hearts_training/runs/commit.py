"""Which version of this code a run was trained with."""

import importlib.metadata
import json
import subprocess
from pathlib import Path

_DESCRIBE = ("git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*")


def code_commit() -> str:
    """Return the commit of this code, if it runs from a checkout or was installed from a git URL."""
    root = Path(__file__).parents[3]
    try:
        if (root / ".git").exists() and (root / "training/hearts_training").is_dir():
            return subprocess.run(
                _DESCRIBE, cwd=root, capture_output=True, text=True, check=True
            ).stdout.strip()
        origin = importlib.metadata.distribution("hearts-env").read_text("direct_url.json") or "{}"
        return str(json.loads(origin)["vcs_info"]["commit_id"])
    except (OSError, subprocess.CalledProcessError, KeyError, importlib.metadata.PackageNotFoundError):
        return "unknown"
