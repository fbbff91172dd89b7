"""Damages a file as a bad download, a careless edit or a failing disk would."""

import random
import re

NUMBERS = [b"0", b"1", b"2", b"-1", b"7", b"32", b"33", b"64", b"65", b"1000", b"65536",
           b"2147483647", b"-2147483648", b"4294967296", b"99999999999999999999", b"1e99", b""]


def match_near(pattern: bytes, data: bytes, dice: random.Random) -> tuple[int, int]:
    """The first match after a random point, or else that point."""
    start = dice.randrange(len(data))
    found = re.compile(pattern).search(data, start)
    return found.span() if found else (start, start)


def damage_once(data: bytes, dice: random.Random) -> bytes:
    if not data:
        return data
    kind = dice.choice(["cut", "bytes", "hole", "number", "number", "word", "word", "line", "line"])
    start = dice.randrange(len(data))
    if kind == "cut":
        return data[:start]
    if kind == "bytes":
        count = dice.choice([1, 1, 4, 64])
        return data[:start] + dice.randbytes(count) + data[start + count:]
    if kind == "hole":
        return data[:start] + data[start + dice.choice([1, 10, 500]):]
    pattern = {"number": rb"\d+", "word": rb'(?<=[ =])"[^"\n]*"|(?<= )\w+(?=[ )\n])',
               "line": rb"(?<=\n).*\n"}[kind]
    start, end = match_near(pattern, data, dice)
    other = data[slice(*match_near(pattern, data, dice))]
    choices = {"number": NUMBERS, "word": [other], "line": [b"", other, data[start:end] * 2]}
    return data[:start] + dice.choice(choices[kind]) + data[end:]


def damage(data: bytes, dice: random.Random) -> bytes:
    for _ in range(dice.choice([1, 1, 2, 4])):
        data = damage_once(data, dice)
    return data
