def parse(text: str) -> tuple[str, int]:
    letters, _, digits = text.strip().partition("-")
    if not (len(letters) == 2 and letters.isalpha() and letters.isupper() and digits.isdecimal()):
        raise ValueError(f"{text!r} is not a ring")
    return letters, int(digits)
