from hypothesis import example, given
from hypothesis import strategies as st

from grader.model.text import decode

TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\r\ufeff"))


@given(TEXT, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
@example("Last name,First name\n悼慈旦伎悼慈,Margaux\n" + "Arnaud,Margaux\n" * 20, "utf-8")
@example("# -*- coding: cp1252 -*-\n# Zoé\n", "utf-8")
def test_unicode_is_always_read_as_written(text, encoding):
    assert decode(f"# {text}".encode(encoding)) == f"# {text}"


def test_windows_text():
    assert decode("# Zoé, cœur à 5 €\r\nx = 1\r".encode("cp1252")) == "# Zoé, cœur à 5 €\nx = 1\n"
