"""A made-up suite of 16 tests."""

import pytest
from duration import seconds, written

PAIRS = [("0s", 0), ("59s", 59), ("1m", 60), ("1m 5s", 65), ("2h", 7200), ("1d 1s", 86401), ("9d", 777600)]


@pytest.mark.parametrize(("text", "total"), PAIRS)
def test_reading(text, total):
    assert seconds(text) == total


@pytest.mark.parametrize(("text", "total"), PAIRS)
def test_writing(text, total):
    assert written(total) == text


@pytest.mark.parametrize("text", ["", "3 weeks"])
def test_refusal(text):
    with pytest.raises(ValueError, match="not a duration"):
        seconds(text)
