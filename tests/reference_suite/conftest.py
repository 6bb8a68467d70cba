import pytest
from common.binaries import pathscope_binary


@pytest.fixture(scope="session")
def binary():
    return pathscope_binary()
