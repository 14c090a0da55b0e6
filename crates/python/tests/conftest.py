"""The tests hold an installed wheel against the command that `WHIPRATE` or the PATH names."""

import os
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest


@pytest.fixture
def collections() -> Path:
    return Path(__file__).parents[3] / "collections"


@pytest.fixture
def command() -> Callable[..., bytes]:
    def run(*arguments: str | Path) -> bytes:
        done = subprocess.run([os.environ.get("WHIPRATE", "whiprate"), *arguments], capture_output=True)
        assert done.returncode in (0, 1), done.stderr
        return done.stdout

    return run
