#!/usr/bin/env python3
"""Times `gatec export --to nets` beside kicad-cli's netlist export, on root sheets."""

import sys
import tempfile
from pathlib import Path

import harness

TARGET = 10


def main() -> int:
    parser = harness.parser(__doc__)
    parser.add_argument("roots", nargs="+", type=Path, help=".kicad_sch files")
    args = parser.parse_args()
    harness.require("kicad-cli")
    report = harness.Report("kicad-cli", args.cpu_time)
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for root in args.roots:
            ours = harness.measure([args.gatec, "export", root, "--to", "nets"], seconds=0.05)
            theirs = harness.measure(["kicad-cli", "sch", "export", "netlist", "-o",
                                      Path(folder) / "out.net", root], seconds=0.05)
            ratios.append(report.add(root.stem[:35], ours, theirs, TARGET))
    print(f"least ratio {min(ratios):.0f}, geometric mean {harness.geometric_mean(ratios):.0f}")
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
