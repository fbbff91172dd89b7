"""Damages a file as a bad download, a careless edit or a failing disk would."""

import random
import re

NUMBERS = [b"0", b"1", b"2", b"-1", b"7", b"32", b"33", b"64", b"65", b"1000", b"65536",
           b"2147483647", b"-2147483648", b"4294967296", b"99999999999999999999", b"1e99", b""]
PATTERNS = {
    "number": rb"\d+",
    "value": rb'(?<=[ =])"[^"\n]*"|(?<= )\w+(?=[ )\n])',
    "line": rb"(?<=\n).*\n",
    "item": rb"<\w+ [^<>]*/>|\([^()]*\)(?!\")|(?<=\n)\.names.*\n",
}
# Most damage keeps the syntax, so that it reaches what comes after the parser.
WEIGHTS = {"cut": 1, "bytes": 1, "hole": 1, "line": 2, "number": 4, "value": 7, "item": 7}


def find_after(start: int, pattern: bytes, data: bytes) -> tuple[int, int]:
    found = re.compile(pattern).search(data, start)
    return found.span() if found else (start, start)


def damage_once(data: bytes, dice: random.Random) -> bytes:
    if not data:
        return data
    kind = dice.choices(list(WEIGHTS), list(WEIGHTS.values()))[0]
    start = dice.randrange(len(data))
    if kind == "cut":
        return data[:start]
    if kind == "bytes":
        count = dice.choice([1, 1, 4, 64])
        return data[:start] + dice.randbytes(count) + data[start + count:]
    if kind == "hole":
        return data[:start] + data[start + dice.choice([1, 10, 500]):]
    start, end = find_after(start, PATTERNS[kind], data)
    # Another of the same sort is one that follows the same few bytes.
    lead = b"(?<=%s)(?:%s)" % (re.escape(data[max(start - 8, 0):start]), PATTERNS[kind])
    other = data[slice(*find_after(dice.randint(0, start), lead, data))]
    choices = {"number": NUMBERS, "value": [other]}.get(kind, [b"", other, data[start:end] * 2])
    return data[:start] + dice.choice(choices) + data[end:]


def damage(data: bytes, dice: random.Random) -> bytes:
    for _ in range(dice.choice([1, 1, 2, 3])):
        data = damage_once(data, dice)
    return data
