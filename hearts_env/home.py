"""Where one user's own files are kept."""

import os
from pathlib import Path

import platformdirs

from hearts_env.files import user_path


def home_folder() -> Path:
    chosen = os.environ.get("HEARTS_HOME", "").strip()
    return user_path(chosen).absolute() if chosen else platformdirs.user_data_path("hearts-env", False)
