#!/usr/bin/env python3
"""Times equiv, table and test on two unlike gate-level multipliers, beside Verilator."""

import hashlib
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import harness

OPERATORS = {"and": "&", "or": "|", "xor": "^"}
LEAST_GAIN_PER_CORE = 0.75


class Multiplier:
    """Two-input gates that compute p = a * b."""

    def __init__(self, name: str, width: int) -> None:
        self.name = name
        self.width = width
        self.gates: list[tuple[str, str, str]] = []
        self.product: list[str] = []

    def gate(self, kind: str, left: str, right: str) -> str:
        self.gates.append((kind, left, right))
        return f"n{len(self.gates) - 1}"

    def add(self, bits: list[str]) -> tuple[str, list[str]]:
        """The sum of one to three bits, and the carry if there can be one."""
        total, carries = bits[0], []
        for bit in bits[1:]:
            carries.append(self.gate("and", total, bit))
            total = self.gate("xor", total, bit)
        return total, [self.gate("or", *carries)] if len(carries) == 2 else carries

    def add_row_by_row(self) -> "Multiplier":
        """An array of ripple-carry adders."""
        for row in range(self.width):
            carry: list[str] = []
            for column in range(self.width):
                place = slice(row + column, row + column + 1)
                term = self.gate("and", f"a{column}", f"b{row}")
                total, carry = self.add([term, *self.product[place], *carry])
                self.product[place] = [total]
            self.product += carry
        return self

    def add_column_by_column(self) -> "Multiplier":
        """A tree that compresses each column, and shares no adder with the array."""
        carries: list[str] = []
        for column in range(2 * self.width):
            bits = [self.gate("and", f"a{row}", f"b{column - row}")
                    for row in range(self.width) if 0 <= column - row < self.width] + carries
            carries = []
            while len(bits) > 1:
                total, carry = self.add(bits[:3])
                bits = bits[3:] + [total]
                carries += carry
            self.product += bits
        return self

    def ir(self) -> str:
        lines = [f'module "{self.name}"']
        for port in "ab":
            lines.append(f'%{port} = input {self.width} "{port}"')
            lines += [f"%{port}{bit} = slice 1 %{port} {bit}" for bit in range(self.width)]
        lines += [f"%n{number} = {kind} 1 %{left} %{right}"
                  for number, (kind, left, right) in enumerate(self.gates)]
        lines.append(f"%p = concat {2 * self.width} %" + " %".join(self.product))
        return "\n".join([*lines, 'output %p "p"', ""])

    def verilog(self) -> str:
        lines = [f"module {self.name}(input [{self.width - 1}:0] a, b, "
                 f"output [{2 * self.width - 1}:0] p);"]
        lines += [f"wire {port}{bit} = {port}[{bit}];"
                  for port in "ab" for bit in range(self.width)]
        lines += [f"wire n{number} = {left} {OPERATORS[kind]} {right};"
                  for number, (kind, left, right) in enumerate(self.gates)]
        lines.append(f"assign p = {{{', '.join(reversed(self.product))}}};")
        return "\n".join([*lines, "endmodule", ""])


def build_peers(verilator: str, array: Multiplier, tree: Multiplier, work: Path) -> list[Path]:
    """One model of both multipliers for equiv, and one of the array for table and test."""
    width = array.width
    verilog = work / "multipliers.v"
    verilog.write_text(f"""{array.verilog()}{tree.verilog()}
module miter(input [{width - 1}:0] a, b, output differs);
  wire [{2 * width - 1}:0] p, q;
  array first(a, b, p);
  tree second(a, b, q);
  assign differs = p != q;
endmodule
""")
    programs = []
    for top in ("miter", "array"):
        main = work / f"{top}.cpp"
        source = (Path(__file__).parent / "exhaustive" / f"{top}.cpp.in").read_text()
        main.write_text(source.replace("@WIDTH@", str(width)))
        programs.append(harness.verilate(verilator, top, [verilog, main], work))
    return programs


def write_vectors(path: Path, width: int, rows: int) -> None:
    chance = random.Random(1)
    with path.open("w") as file:
        file.write(f"a[{width}] b[{width}] p[{2 * width}]\n")
        for _ in range(rows):
            a, b = chance.getrandbits(width), chance.getrandbits(width)
            file.write(f"{a:0{width}b} {b:0{width}b} {a * b:0{2 * width}b}\n")


def digest(command: harness.Command) -> str:
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        summary = hashlib.sha1()
        while block := process.stdout.read(1 << 20):
            summary.update(block)
    return summary.hexdigest()


def compare_cores(gatec: Path, width: int, work: Path) -> bool:
    """Whether a job that outlasts start-up gains what it should from each core."""
    first, second = work / "wide array.ir", work / "wide tree.ir"
    first.write_text(Multiplier("array", width).add_row_by_row().ir())
    second.write_text(Multiplier("tree", width).add_column_by_column().ir())
    equiv: harness.Command = [gatec, "equiv", first, second]
    report = harness.Report("one core", cpu_time=False)
    cores = len(os.sched_getaffinity(0))
    report.add(f"equiv, 2^{2 * width} inputs, {cores} cores", harness.measure(equiv, seconds=2),
               harness.measure(equiv, one_core=True, seconds=2), LEAST_GAIN_PER_CORE * cores)
    return not report.missed


def main() -> int:
    parser = harness.parser(__doc__)
    parser.add_argument("--width", type=int, default=12, help="bits in each operand, up to 15")
    parser.add_argument("--wide", type=int, default=15, help="the same, for comparing cores")
    parser.add_argument("--rows", type=int, default=1_000_000, help="test vectors")
    args = parser.parse_args()
    harness.require(args.gatec)
    harness.require(args.verilator)

    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        array = Multiplier("array", args.width).add_row_by_row()
        tree = Multiplier("tree", args.width).add_column_by_column()
        first, second, vectors = work / "array.ir", work / "tree.ir", work / "vectors.txt"
        first.write_text(array.ir())
        second.write_text(tree.ir())
        write_vectors(vectors, args.width, args.rows)
        miter, model = build_peers(args.verilator, array, tree, work)
        print(harness.run([args.verilator, "--version"]).strip())
        print(f"{len(array.gates)} and {len(tree.gates)} gates, 2^{2 * args.width} inputs")

        # Each side exits with 0 only if it finds no difference and no failing row.
        equiv = [args.gatec, "equiv", first, second]
        table = [args.gatec, "table", first, "--format", "csv"]
        if digest(table) != digest([model]):
            sys.exit("the two truth tables differ")
        report = harness.Report("Verilator", args.cpu_time)
        peer = harness.measure([miter])
        report.add("equiv, all cores", harness.measure(equiv), peer, 100)
        has_avx512 = "avx512f" in Path("/proc/cpuinfo").read_text()
        report.add("equiv, one core", harness.measure(equiv, one_core=True), peer,
                   1000 if has_avx512 else None)
        report.add("table, all cores", harness.measure(table), harness.measure([model]))
        report.add(f"test, {args.rows} rows", harness.measure([args.gatec, "test", first, vectors]),
                   harness.measure([model, vectors]))
        scales = compare_cores(args.gatec, args.wide, work)
    return int(report.missed or not scales)


if __name__ == "__main__":
    sys.exit(main())
