import pytest

from smoviz.data.files import read_sheet


@pytest.fixture
def pick():
    """Pick from a file with this text or these bytes."""

    def pick(content, name="data.csv", **choice):
        return read_sheet(content.encode() if isinstance(content, str) else content, name).pick(**choice)

    return pick
