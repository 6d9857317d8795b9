import pytest
from rings import parse


@pytest.mark.parametrize(("text", "ring"), [("AB-0042", ("AB", 42)), (" ZZ-7 ", ("ZZ", 7))])
def test_a_ring(text, ring):
    assert parse(text) == ring


@pytest.mark.parametrize("text", ["ab-0042", "ABC-1", "AB0042", "AB-", "A1-5", "AB--5"])
def test_not_a_ring(text):
    with pytest.raises(ValueError):
        parse(text)
