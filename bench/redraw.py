"""Checks `export --to circ` against Logisim itself, on circuits whose results are on record.

Logisim 2.7.1 runs each redrawn circuit on the recorded inputs, and must give the recorded outputs,
x and E included. A FILE.trace.json holds rows of "TICKS INPUTS... | OUTPUTS..." for each circuit.
"""

import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import harness

Circuit = dict[str, Any]


def recorded_circuits(folder: Path) -> list[tuple[Path, Circuit]]:
    found = []
    for path in sorted(folder.rglob("*.trace.json")):
        trace = json.loads(path.read_text(encoding="utf-8"))
        found += [(path.with_name(trace["file"]), circuit) for circuit in trace["circuits"]
                  if circuit["rows"] and not circuit["timing_sensitive"]]
    return found


def redraw(gatec: Path, design: Path, top: str, target: Path, rebuild: bool) -> str:
    """Why the design was refused, or nothing."""
    source: list[str | Path] = [design, f"--top={top}"]
    steps = [[*source, "--to", "circ", "-o", target]]
    if rebuild:
        netlist = target.with_suffix(".ir")
        steps = [[*source, "--to", "ir", "-o", netlist], [netlist, "--to", "circ", "-o", target]]
    for step in steps:
        done = subprocess.run([gatec, "export", *step], capture_output=True, text=True)
        if done.returncode != 0:
            return done.stderr.strip() or f"exit status {done.returncode}"
    return ""


def side_of_rows(circuit: Circuit, side: int) -> list[list[str]]:
    return [row.split("|")[side].split() for row in circuit["rows"]]


def replay(circuits: dict[Path, Circuit], jar: Path) -> None:
    for path, circuit in circuits.items():
        lines = [" ".join(row) + "\n" for row in side_of_rows(circuit, 0)]
        Path(f"{path}.in").write_text("".join(lines))
    run_logisim(list(circuits), jar)


def run_logisim(paths: list[Path], jar: Path) -> None:
    harness.run(["java", "-Xss64m", "-Djava.awt.headless=true", "-cp", jar,
                 harness.ROOT / "bench" / "Replay.java", *paths])


def verdict(circuit: Circuit, redrawn: Path) -> str:
    results = Path(f"{redrawn}.out")
    if not results.exists():
        return "not opened"
    # A rebuilt design may have further pins, for its displays.
    pins = len(circuit["outputs"])
    rows = [line.split()[:pins] for line in results.read_text().splitlines()]
    return "same" if rows == side_of_rows(circuit, 1) else "different"


def main() -> int:
    parser = harness.parser(__doc__)
    parser.add_argument("folder", type=Path, help="holds .circ files and their traces")
    parser.add_argument("--jar", type=Path, default=Path("/usr/bin/logisim").resolve())
    parser.add_argument("--sample", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rebuild", action="store_true",
                        help="go through the IR, as designs from other programs do")
    options = parser.parse_args()
    cases = recorded_circuits(options.folder)
    cases = random.Random(options.seed).sample(cases, min(options.sample, len(cases)))

    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as work:
        targets = [Path(work) / f"{number}.circ" for number in range(len(cases))]
        refusals = [redraw(options.gatec, design, circuit["name"], target, options.rebuild)
                    for (design, circuit), target in zip(cases, targets)]
        replay({target: circuit for (_, circuit), target in zip(cases, targets) if target.exists()},
               options.jar)
        for (design, circuit), target, refusal in zip(cases, targets, refusals):
            result = "refused" if refusal else verdict(circuit, target)
            counts[result] += 1
            if result != "same":
                print(f"{result}: {design} --top {circuit['name']!r} {refusal}")
    print(", ".join(f"{count} {result}" for result, count in counts.most_common()))
    return 0 if counts["same"] + counts["refused"] == len(cases) else 1


if __name__ == "__main__":
    sys.exit(main())
