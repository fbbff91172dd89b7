#!/usr/bin/env python3
"""Gives the CPU time and peak memory of every command, as a Markdown table.

With DESIGN arguments it runs on those. Without, it runs on generated inputs of a usual size and of
ten times that, and fails if a command grows over twelvefold and faster than its own output.
"""

import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Optional

import generated
import harness
import made_up_class

MOST_GROWTH = 12
ROWS = 200
MOST_TABLE_INPUTS = 20
# A command's arguments, by its name.
Jobs = dict[str, harness.Command]


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float
    output_bytes: int

    def __str__(self) -> str:
        return f"{self.seconds * 1000:,.0f} ms, {self.megabytes:.0f} MB"


class Bench:
    def __init__(self, gatec: Path, work: Path, only: str) -> None:
        self.gatec, self.work, self.only = gatec, work, only
        self.out = work / "out"

    def write(self, name: str, text: str) -> Path:
        (self.work / name).write_text(text)
        return self.work / name

    def cost(self, arguments: Optional[harness.Command]) -> Optional[Cost]:
        """The best of up to five runs; None if gatec refuses the job."""
        if arguments is None:
            return None
        # A child of Python would count Python's memory as its own, so GNU time stands between.
        peak, output = self.work / "peak", self.out / "stdout"
        shutil.rmtree(self.out, ignore_errors=True)
        self.out.mkdir()
        command: harness.Command = ["time", "-qf%M", "-o", peak, self.gatec, *arguments]
        runs: list[float] = []
        while len(runs) < 5 and sum(runs) < 0.3:
            before = harness.children_cpu()
            with output.open("w") as out:
                status = subprocess.run(command, stdout=out, stderr=subprocess.DEVNULL).returncode
            runs.append(harness.children_cpu() - before)
            if status == 2:
                return None
            if status > 2:
                sys.exit(f"gatec {arguments} ended with status {status}")
        return Cost(min(runs), int(peak.read_text()) / 1024,
                    sum(path.stat().st_size for path in self.out.rglob("*")))

    def stimulus(self, design: Path, rows: int) -> Path:
        """Random rows in hex, with a tick in each if the design has a clock."""
        chance = random.Random(1)
        info = json.loads(harness.run([self.gatec, "info", design, "--json"]))
        inputs = [port for port in info["ports"] if port["direction"] == "input"]
        tick = [("<tick>", "1")] if info["clock"] or not inputs else []
        lines = [",".join([f'"{port["name"]}"' for port in inputs] + [name for name, _ in tick])]
        lines += [",".join([hex(chance.getrandbits(port["width"])) for port in inputs]
                           + [count for _, count in tick]) for _ in range(rows)]
        return self.write(f"{design.stem}-{rows}.csv", "\n".join(lines) + "\n")

    def vectors(self, design: Path, stimulus: Path) -> Path:
        """The stimulus's rows as `sim` prints them, with their ticks."""
        rows = subprocess.run([self.gatec, "sim", design, "--stimulus", stimulus], text=True,
                              capture_output=True).stdout.splitlines()
        if "<tick>" in stimulus.read_text():
            rows = [rows[0] + ",<tick>"] + [row + ",1" for row in rows[1:]]
        return self.write(f"{stimulus.stem}-vectors.csv", "\n".join(rows) + "\n")

    def every_command(self, design: Path) -> Jobs:
        stimulus = self.stimulus(design, ROWS)
        jobs: Jobs = {name: [name, design] for name in ("info", "check")}
        ports = json.loads(harness.run([self.gatec, "info", design, "--json"]))["ports"]
        input_bits = sum(port["width"] for port in ports if port["direction"] == "input")
        if input_bits <= MOST_TABLE_INPUTS:
            jobs["table"] = ["table", design]
        jobs["sim"] = ["sim", design, "--stimulus", stimulus]
        jobs["test"] = ["test", design, self.vectors(design, stimulus)]
        # Against itself, a design would be proved at a glance.
        for form in ("blif", "circ"):
            twin = self.work / f"{design.stem}-twin.{form}"
            if "equiv" not in jobs and subprocess.run(
                    [self.gatec, "export", design, "--to", form, "-o", twin],
                    stderr=subprocess.DEVNULL).returncode == 0:
                jobs["equiv"] = ["equiv", design, twin, "--allow-unmatched"]
                jobs["grade"] = ["grade", design, twin]
        jobs |= {name: [name, design] for name in ("verilog", "cpp")}
        jobs["bom --effort quick"] = ["bom", design, "--effort", "quick"]
        for form in ("ir", "blif", "aiger", "circ", "svg", "nets", "kicad", "kicad-net"):
            effort = ["--effort", "quick"] if form.startswith("kicad") else []
            jobs[f"export --to {form}"] = ["export", design, "--to", form, *effort,
                                           "-o", self.out / f"exported.{form}"]
        return jobs

    def gates(self, count: int) -> Path:
        return self.write(f"gates{count}.circ", generated.project(generated.gates(count)))

    def on_gates(self, count: int) -> Jobs:
        return self.every_command(self.gates(count))

    def on_pipeline(self, count: int) -> Jobs:
        return self.every_command(
            self.write(f"pipeline{count}.circ", generated.project(generated.pipeline(count))))

    def on_schematic(self, count: int) -> Jobs:
        root = self.work / f"board{count}.kicad_sch"
        harness.run([self.gatec, "export", self.gates(count), "--to", "kicad", "--as-drawn",
                     "-o", root])
        return self.every_command(root)

    def on_rows(self, count: int) -> Jobs:
        design = self.write("adder.circ", generated.project(generated.pipeline(1)))
        logic = self.gates(100)
        stimulus = self.stimulus(design, count)
        return {"sim": ["sim", design, "--stimulus", stimulus],
                "test, clocked": ["test", design, self.vectors(design, stimulus)],
                "test": ["test", logic, self.vectors(logic, self.stimulus(logic, count))]}

    def on_table(self, count: int) -> Jobs:
        chance = random.Random(1)
        rows = [f"{row:016b} | {chance.getrandbits(8):08b}\n" for row in range(count)]
        table = self.write(f"table{count}.txt", "".join(["a[16] | y[8]\n", *rows]))
        return {name: [name, table] for name in ("info", "verilog")}

    def on_class(self, count: int) -> Jobs:
        download = self.work / f"class{count}.zip"
        made_up_class.write_class(download, made_up_class.random_habits(count))
        return {"grade --reports": ["grade", made_up_class.REFERENCE.with_name("assignment.toml"),
                                    download, "--reports", self.out]}

    def show_designs(self, designs: list[Path]) -> None:
        columns = [self.every_command(design) for design in designs]
        print("| Command |", " | ".join(design.name for design in designs), "|")
        print("|---" * (len(designs) + 1) + "|")
        for name in dict.fromkeys(name for jobs in columns for name in jobs):
            if re.search(self.only, name):
                costs = [self.cost(jobs.get(name)) for jobs in columns]
                print(f"| `{name}` |", " | ".join(str(cost or "") for cost in costs), "|",
                      flush=True)

    def growth(self, usual: harness.Command,
               tenfold: Optional[harness.Command]) -> Optional[tuple[str, bool]]:
        """A row's cells, and whether they are in line. A miss may be noise, so it is retried."""
        runs: list[tuple[Cost, Cost]] = []
        while True:
            small, large = self.cost(usual), self.cost(tenfold)
            if not small or not large:
                return (f"{small} | refused | | |", False) if small else None
            runs.append((small, large))
            small, large = min(run[0] for run in runs), min(run[1] for run in runs)
            factors = [large.seconds / small.seconds, large.megabytes / small.megabytes,
                       large.output_bytes / max(small.output_bytes, 1)]
            most = max(MOST_GROWTH, MOST_GROWTH / 10 * factors[2])
            if factors[0] <= most or len(runs) == 3:
                cells = [str(small), str(large), *(f"{factor:.1f}" for factor in factors)]
                return " | ".join(cells), max(factors[:2]) <= most

    def show_growth(self, what: str, size: int, make: Callable[[int], Jobs]) -> bool:
        """Whether every command kept in line."""
        usual, tenfold, kept = make(size), make(10 * size), True
        print(f"\n| Command | {size:,} {what} | {10 * size:,} | Time | Memory | Output |")
        print("|---" * 6 + "|")
        for name in usual:
            if re.search(self.only, name) and (row := self.growth(usual[name], tenfold.get(name))):
                print(f"| `{name}` | {row[0]} |" + ("" if row[1] else " missed"), flush=True)
                kept &= row[1]
        return kept


def main() -> int:
    options = harness.parser(__doc__)
    options.add_argument("designs", type=Path, nargs="*", metavar="DESIGN")
    options.add_argument("--only", default="", help="a pattern for the commands to time")
    options.add_argument("--inputs", default="", help="a pattern for the generated inputs to use")
    arguments = options.parse_args()
    for program in (arguments.gatec, "time"):
        harness.require(program)
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(arguments.gatec, Path(work), arguments.only)
        if arguments.designs:
            bench.show_designs(arguments.designs)
            return 0
        kinds = [("gates", 1000, bench.on_gates), ("clocked subcircuits", 30, bench.on_pipeline),
                 ("gates of transistors in KiCad", 100, bench.on_schematic),
                 ("rows to run", 50_000, bench.on_rows), ("rows of a table", 4096, bench.on_table),
                 ("submissions", 50, bench.on_class)]
        return not all([bench.show_growth(*kind) for kind in kinds
                        if re.search(arguments.inputs, kind[0])])


if __name__ == "__main__":
    sys.exit(main())
