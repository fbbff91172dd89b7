#!/usr/bin/env python3
"""Times loading and compiling Logisim sheets of 10,000, 100,000 and 1,000,000 wired gates."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator

import harness

SIZES = (10_000, 100_000, 1_000_000)
ROWS = 500
COMMANDS = (["info"], ["sim", "--ticks", "2"], ["verilog"], ["cpp"], ["export", "--to", "aiger"])
MOST_GROWTH = 15


def sheet(gates: int) -> Iterator[str]:
    """Columns of gates, each set half a row off the last, so that a gate reads two neighbours."""
    yield ('<project source="2.7.1" version="1.0"><lib desc="#Wiring" name="0"/>'
           '<lib desc="#Gates" name="1"/><main name="main"/><circuit name="main">')
    columns = gates // ROWS
    for row in range(ROWS):
        yield f'<comp lib="0" loc="(100,{100 + 20 * row})" name="Pin"/>'
        yield (f'<comp lib="0" loc="({100 + 50 * columns},{100 + 20 * row})" name="Pin">'
               '<a name="output" val="true"/></comp>')
        for column in range(1, columns + 1):
            x, y = 100 + 50 * column, 100 + 20 * row + 10 * (column % 2)
            kind = "XOR" if (row * 7 + column * 3) % 5 < 2 else "NAND"
            yield f'<wire from="({x - 50},{y - 10})" to="({x - 40},{y - 10})"/>'
            yield (f'<comp lib="1" loc="({x},{y})" name="{kind} Gate">'
                   '<a name="size" val="30"/><a name="inputs" val="2"/></comp>')
    yield "</circuit></project>"


def cost(command: harness.Command) -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> int:
    parser = harness.parser(__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=SIZES, help="in tenfold steps")
    args = parser.parse_args()
    harness.require(args.gatec)
    worst = 0.0
    with tempfile.TemporaryDirectory() as work:
        files = [Path(work) / f"{size}.circ" for size in args.sizes]
        for size, file in zip(args.sizes, files):
            with file.open("w") as out:
                out.writelines(line + "\n" for line in sheet(size))
        for name, *options in COMMANDS:
            costs = [cost([args.gatec, name, file, *options]) for file in files]
            growth = max(large / small for small, large in zip(*costs[-2:]))
            worst = max(worst, growth)
            print(f"{name:<8}", *(f"{seconds:7.2f} s {peak:6.0f} MB" for seconds, peak in costs),
                  f"  last step x{growth:.1f}", flush=True)
    return int(worst > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
