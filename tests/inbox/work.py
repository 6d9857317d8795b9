"""Made-up students and their work."""

DAY = 24 * 60  # `mail` counts in minutes
ROSTER = """\
Last name,First name,Email
Blanc,Ana,ana@example.org
Costa,Ben,ben@example.org
Dupont,Cleo,cle@example.org
Evans,Dan,dan@example.org
"""
LEAP = "def is_leap(year):\n    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)\n"
WRONG_LEAP = "def is_leap(year):\n    return year % 4 == 0\n"
SAVINGS = (
    "price, weekly = int(input()), int(input())\nn = -(-price // weekly)\nprint(n, n * weekly - price)\n"
)
PRIME = "def is_prime(n):\n    return n > 1 and all(n % k for k in range(2, int(n**0.5) + 1))\n"
TYPED, UNTYPED = "def f() -> None:\n    print(1)\n", "def f():\n    print(1)\n"


def lab(calls, text="v"):
    """Each of `abcd` earns a quarter of `gradient`, and of `wxyz` of `clusters`. One `text` is one author."""
    return "".join([*(f"{text}{n} = {n}\n" for n in range(8)), *(f"{call}()\n" for call in calls)])
