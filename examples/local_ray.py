"""A Ray cluster of one CPU that contacts no other machine. Import this before Ray itself."""

import contextlib
import os
import site
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # on Linux too, this keeps Ray on loopback

import ray


@contextlib.contextmanager
def local_ray() -> Iterator[None]:
    # Even with its statistics off, Ray asks cloud metadata servers where it is running, unless it finds
    # a cluster file in the home folder. So its processes get a home of their own.
    with tempfile.TemporaryDirectory() as home:
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        with mock.patch.dict(os.environ, HOME=home, USERPROFILE=home, PYTHONUSERBASE=site.getuserbase()):
            ray.init(address="local", num_cpus=1, include_dashboard=False, object_store_memory=100 * 2**20)
        try:
            yield
        finally:
            ray.shutdown()
