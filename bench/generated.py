"""Logisim files of any size, in which tunnels join the parts."""

import random
from typing import Iterable, Iterator

HEAD = ('<project source="2.7.1" version="1.0"><lib desc="#Wiring" name="0"/>'
        '<lib desc="#Gates" name="1"/><lib desc="#Arithmetic" name="2"/>'
        '<lib desc="#Memory" name="3"/><main name="main"/>')


def part(library: int, name: str, x: int, y: int, **settings: object) -> str:
    inner = "".join(f'<a name="{key}" val="{value}"/>' for key, value in settings.items())
    return f'<comp lib="{library}" loc="({x},{y})" name="{name}">{inner}</comp>'


def tunnel(net: str, x: int, y: int, width: int = 1) -> str:
    return part(0, "Tunnel", x, y, label=net, width=width)


def pin(label: str, net: str, y: int, width: int = 1, output: bool = False) -> str:
    return (part(0, "Pin", 50, y, label=label, width=width, output=str(output).lower(),
                 facing="west" if output else "east", tristate="false") + tunnel(net, 50, y, width))


def cell(index: int) -> tuple[int, int]:
    return 300 + 200 * (index // 100), 100 + 100 * (index % 100)


def project(lines: Iterable[str]) -> str:
    return "\n".join([HEAD, *lines, "</project>"])


def gates(count: int) -> Iterator[str]:
    """One sheet of random gates between 12 inputs and 16 outputs, every one of them used."""
    chance = random.Random(1)
    yield '<circuit name="main">'
    for net in range(12):
        yield pin(f"i{net}", f"n{net}", 100 + 20 * net)
    for net in range(12, count + 12):
        x, y = cell(net)
        kind = chance.choice(["XOR", "XOR", "NAND", "NOR"])
        # An input now and then keeps the values from sinking to constants.
        other = chance.randrange(12) if net % 4 == 0 else chance.randrange(max(net - 15, 0), net)
        yield (part(1, f"{kind} Gate", x, y, size=30, inputs=2) + tunnel(f"n{net}", x, y)
               + tunnel(f"n{max(net - 16, net % 12)}", x - 40, y - 10)
               + tunnel(f"n{other}", x - 40, y + 10))
    for index in range(16):
        yield pin(f"o{index}", f"n{count + 11 - index}", 400 + 20 * index, output=True)
    yield "</circuit>"


def pipeline(count: int) -> Iterator[str]:
    """A chain of different subcircuits, each adding its own constant into an 8-bit register."""
    for stage in range(count):
        yield (f'<circuit name="stage{stage}">' + pin("d", "d", 100, 8) + pin("clk", "clk", 120)
               + pin("q", "q", 140, 8, output=True)
               + part(2, "Adder", 300, 100) + tunnel("d", 260, 90, 8)
               + part(0, "Constant", 260, 110, width=8, value=hex(stage % 255 + 1))
               + '<wire from="(300,100)" to="(370,100)"/>' + part(3, "Register", 400, 100)
               + tunnel("clk", 380, 120) + tunnel("q", 400, 100, 8) + "</circuit>")
    yield ('<circuit name="main">' + pin("d", "n0", 100, 8) + pin("q", f"n{count}", 140, 8, True)
           + part(0, "Clock", 50, 200) + tunnel("clk", 50, 200))
    for stage in range(count):
        x, y = cell(stage)
        yield (f'<comp loc="({x},{y})" name="stage{stage}"/>' + tunnel(f"n{stage + 1}", x, y, 8)
               + tunnel(f"n{stage}", x - 30, y, 8) + tunnel("clk", x - 30, y + 10))
    yield "</circuit>"
