"""The suite of the installed wheel. tools/validate/wheel.sh builds one and runs this."""

import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pathscope
import pytest


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def installed_command():
    return shutil.which("pathscope", path=sysconfig.get_path("scripts"))


@pytest.fixture(scope="session")
def cli(installed_command):
    """The JSON of Cargo's binary, or else of the wheel's."""

    def run(line, *more):
        words = [os.environ.get("PATHSCOPE", installed_command), *line.split(), *more, "--json"]
        done = subprocess.run(words, capture_output=True, text=True)
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture(scope="session")
def cornell():
    return pathscope.load("cornell")


@pytest.fixture(scope="session")
def subsurface():
    return pathscope.load("subsurface")
