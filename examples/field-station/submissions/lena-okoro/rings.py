# Lena Okoro <lena.okoro@example.org>, a made-up student. All her work is right.
def parse(text):
    text = text.strip()
    if len(text) < 4 or text[2] != "-" or not all("A" <= c <= "Z" for c in text[:2]) or not text[3:].isdigit():
        raise ValueError("not a ring")
    return text[:2], int(text[3:])
