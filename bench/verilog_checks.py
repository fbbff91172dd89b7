#!/usr/bin/env python3
"""Puts the Verilog of circuits whose results are on record through Verilator's lint and Yosys.

It also gives the lines for each drawn part, and replays the recorded rows of a sample of circuits
without state on Yosys's netlist. Results are kept in WORK under a hash of the Verilog, so equal
files are checked once, and a second run checks only what changed.
"""

import argparse
import csv
import hashlib
import json
import random
import re
import resource
import statistics
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Callable

import harness
from redraw import Circuit, recorded_circuits, side_of_rows

LEAST_SHARE = 0.99
MOST_LINES_FOR_A_PART = 1
PORT_LIST = re.compile(r"(?s)(module \w+ \()\n.*?\n\);")
ARRAY = re.compile(r"^  reg (?:\[(\d+):0\] )?(\w+) \[0:(\d+)\];", re.MULTILINE)
# Plain synth knows no block RAM, and takes minutes to make flip-flops of more bits than this.
MOST_RAM_BITS = 32_000
AFTER_RAM_IS_KEPT = "opt -fast -full; techmap; opt -fast; abc -fast; opt -fast; hierarchy -check"
MOST_BYTES = 4 << 30
# A loop or a latch is in the drawing.
LINT_FAULT = re.compile(r"^%(?!Warning-(?:UNOPTFLAT|LATCH)|Error: Exiting).*", re.MULTILINE)


def run_capped(command: harness.Command, seconds: int) -> str:
    """What went wrong, or nothing."""
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))

    done = subprocess.run(command, capture_output=True, text=True, errors="replace", preexec_fn=cap)
    if done.returncode < 0:
        return f"stopped by signal {-done.returncode}, under a cap of {seconds} s and 4 GiB"
    return (done.stdout + done.stderr or "failed") if done.returncode else ""


class Case:
    def __init__(self, design: Path, circuit: Circuit, options: argparse.Namespace) -> None:
        self.circuit, self.options = circuit, options
        self.name = f"{design} --top {circuit['name']!r}"
        self.source = [str(design), f"--top={circuit['name']}", "--evolution", options.evolution]
        self.text = harness.run([options.gatec, "verilog", *self.source])
        self.file: Path = options.work / f"{hashlib.sha1(self.text.encode()).hexdigest()}.v"
        self.file.write_text(self.text)
        self.top = re.findall(r"^module (\w+)", self.text, re.MULTILINE)[-1]

    def lines_for_a_part(self) -> float:
        parts: int = sum(self.circuit["parts"].values())
        return PORT_LIST.sub(r"\1", self.text).count("\n") / parts

    def remembered(self, suffix: str, check: Callable[[], str]) -> str:
        record = self.file.with_suffix(suffix)
        if not record.exists():
            record.write_text(check())
        return record.read_text()

    def lint(self) -> str:
        def check() -> str:
            said = run_capped([self.options.verilator, "--lint-only", self.file], self.options.cap)
            return "\n".join(LINT_FAULT.findall(said)) if "%" in said else said

        return self.remembered(".lint", check)

    def has_large_ram(self) -> bool:
        return MOST_RAM_BITS < sum((int(top or 0) + 1) * (int(last) + 1)
                                   for top, name, last in ARRAY.findall(self.text)
                                   if re.search(rf"\b{name}\[.*\] <= ", self.text))

    def synthesise(self) -> str:
        script = f"synth -top {self.top}"
        script += (f" -run :fine; {AFTER_RAM_IS_KEPT}" if self.has_large_ram()
                   else f"; write_verilog -noattr {self.file.with_suffix('.gates')}")
        command = [self.options.yosys, "-q", "-p", script, self.file]
        return self.remembered(".synth", lambda: run_capped(command, self.options.cap))

    def has_rows_to_check(self) -> bool:
        outputs = "".join(row.split("|")[1] for row in self.circuit["rows"])
        return not self.circuit["stateful"] and ("0" in outputs or "1" in outputs)

    def write_vectors(self, path: Path) -> None:
        info = json.loads(harness.run([self.options.gatec, "info", *self.source, "--json"]))
        names = {(port["direction"] + "s", port["x"], port["y"]): port["name"]
                 for port in info["ports"] if port["kind"] == "pin"}
        with path.open("w", encoding="utf-8") as file:
            table = csv.writer(file)
            table.writerow(names[side, pin["x"], pin["y"]]
                           for side in ("inputs", "outputs") for pin in self.circuit[side])
            for inputs, outputs in zip(*(side_of_rows(self.circuit, side) for side in (0, 1))):
                table.writerow("0b" + value.replace("E", "x") for value in inputs[1:] + outputs)

    def replay(self) -> str:
        rows, bench, program = (self.options.work / name for name in ("rows.csv", "bench.v", "run"))
        self.write_vectors(rows)
        harness.run([self.options.gatec, "verilog", *self.source, "--testbench", bench,
                     "--vectors", rows])
        icarus = ["iverilog", "-o", program, self.file.with_suffix(".gates"), bench]
        return (self.synthesise() or run_capped(icarus, self.options.cap)
                or run_capped(["vvp", "-n", program], self.options.cap))


def count_passes(title: str, cases: list[Case], check: Callable[[Case], str]) -> float:
    counts: Counter[bool] = Counter()
    for case in cases:
        fault = check(case)
        counts[not fault] += 1
        if fault:
            print(f"  {case.name}: {fault.splitlines()[0][:160]}", flush=True)
    print(f"{title}: {counts[True]} of {len(cases)}", flush=True)
    return counts[True] / len(cases)


def main() -> int:
    parser = harness.parser(__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("folders", type=Path, nargs="+", help="hold .circ files and their traces")
    parser.add_argument("--yosys", default="yosys")
    parser.add_argument("--evolution", default="4.1.0", help="the release that made the traces")
    parser.add_argument("--cap", type=int, default=60, help="CPU seconds for one run of a tool")
    parser.add_argument("--sample", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for program in (options.gatec, options.verilator, options.yosys, "iverilog"):
        harness.require(program)
    options.work.mkdir(parents=True, exist_ok=True)

    cases = [Case(design, circuit, options)
             for folder in options.folders for design, circuit in recorded_circuits(folder)]
    size = statistics.median(case.lines_for_a_part() for case in cases)
    print(f"median lines for each drawn part: {size:.2f}", flush=True)
    plain = [case for case in cases if case.has_rows_to_check()]
    sample = random.Random(options.seed).sample(plain, min(options.sample, len(plain)))
    print(f"with a RAM that is kept whole: {sum(case.has_large_ram() for case in cases)}")
    met = [size <= MOST_LINES_FOR_A_PART,
           count_passes("pass lint", cases, Case.lint) >= LEAST_SHARE,
           count_passes("synthesise", cases, Case.synthesise) >= LEAST_SHARE,
           count_passes("match after synthesis", sample, Case.replay) == 1]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
