#!/usr/bin/env python3
"""Counts gatec's transistors on a folder of circuits, beside ABC's counts for them.

The table is tab-separated, with the columns file, care, abc_quick, abc_quick_s and abc_best. Quick
effort is compared with abc_quick, and the others with abc_best. The checker is run as
`CHECKER CIRCUIT.blif NETLIST.sp [--care CARE.blif]`, and prints the number of transistors.
"""

import argparse
import csv
import json
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import harness

# The geometric mean of our count over ABC's.
COUNT_TARGETS = {"quick": 1.0, "normal": 0.85, "max": 0.80}
# The geometric mean of our CPU time over ABC's, for quick; the most CPU seconds, for normal.
QUICK_TIME_TARGET = 0.5
NORMAL_SECONDS_TARGET = 20.0


@dataclass(frozen=True)
class Result:
    count_ratio: float
    seconds: float
    time_ratio: float


def map_circuit(row: dict[str, str], args: argparse.Namespace, netlist: Path) -> Result:
    circuit = args.circuits / row["file"]
    care = ["--care", str(args.circuits / row["care"])] if row["care"] else []
    seconds = ["--seconds", str(args.seconds)] if args.effort == "max" else []
    before = harness.children_cpu()
    report = harness.run([args.gatec, "bom", circuit, "--effort", args.effort, *seconds, *care,
                          "--json", "--spice", netlist])
    spent = harness.children_cpu() - before

    ours = json.loads(report)["transistors"]
    if args.checker and int(harness.run([args.checker, circuit, netlist, *care])) != ours:
        sys.exit(f"{circuit}: the netlist does not have the {ours} transistors reported")
    theirs = int(row["abc_quick" if args.effort == "quick" else "abc_best"])
    name = Path(row["care"] or row["file"]).stem
    print(f"{name:<28}{ours:>7}{theirs:>7}{ours / theirs:>8.3f}{spent:>9.3f}", flush=True)
    return Result(ours / theirs, spent, spent / float(row["abc_quick_s"]))


def meets(what: str, value: float, most: float) -> bool:
    print(f"{what:<42}{value:>8.3f}  at most {most:g}: {'met' if value <= most else 'MISSED'}")
    return value <= most


def meets_targets(results: list[Result], effort: str) -> bool:
    ratios = [result.count_ratio for result in results]
    met = meets("geometric mean of counts", harness.geometric_mean(ratios), COUNT_TARGETS[effort])
    if effort == "quick":
        times = harness.geometric_mean(result.time_ratio for result in results)
        return meets("geometric mean of CPU times", times, QUICK_TIME_TARGET) and met
    met &= meets("worst count", max(ratios), 1)
    if effort == "normal":
        longest = max(result.seconds for result in results)
        met &= meets("most CPU seconds", longest, NORMAL_SECONDS_TARGET)
    return met


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("circuits", type=Path, help="the folder that the table's files are in")
    parser.add_argument("table", type=Path, help="ABC's counts")
    parser.add_argument("--checker", type=Path)
    parser.add_argument("--effort", choices=COUNT_TARGETS, default="normal")
    parser.add_argument("--seconds", type=float, default=60, help="for each circuit, at max")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="circuits, without .blif")
    args = parser.parse_args()
    harness.require(args.gatec)

    with args.table.open(newline="") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t")
                if not args.only or Path(row["care"] or row["file"]).stem in args.only]
    if not rows:
        sys.exit(f"{args.table} lists no such circuit")
    print(f"{'circuit':<28}{'gatec':>7}{'ABC':>7}{'ratio':>8}{'CPU s':>9}")
    with tempfile.TemporaryDirectory() as work:
        results = [map_circuit(row, args, Path(work) / "mapped.sp") for row in rows]
    sys.exit(0 if meets_targets(results, args.effort) else 1)


if __name__ == "__main__":
    main()
