#!/usr/bin/env python3
"""Times the verilog command on Logisim files, beside Logisim just loading each."""

import sys
from pathlib import Path

import harness

TARGET = 100


def main() -> int:
    parser = harness.parser(__doc__)
    parser.add_argument("--logisim", type=Path, default=Path("/usr/bin/logisim"),
                        help="Logisim's jar")
    parser.add_argument("designs", nargs="*", type=Path,
                        default=[harness.ROOT / "samples" / "rpls" / "rpls.circ"])
    args = parser.parse_args()
    harness.require(args.gatec)
    harness.require("java")

    report = harness.Report("Logisim", args.cpu_time)
    for design in args.designs:
        load = ["java", "-Djava.awt.headless=true", "-jar", args.logisim, design, "-tty", "stats"]
        ours = harness.measure([args.gatec, "verilog", design], seconds=0.3)
        report.add(design.name, ours, harness.measure(load, seconds=2), TARGET)
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())
