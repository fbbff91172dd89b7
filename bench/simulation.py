#!/usr/bin/env python3
"""Times long runs of `gatec sim` and of gatec's C++ beside Verilator, Icarus and Logisim.

LIST has a design on each line: its file, and optionally its circuit and inputs to hold
(NAME=VALUE...), separated by tabs. The peers run gatec's plain Verilog, and must end with the
same outputs. A design whose outputs have stopped changing by the end is an error.
"""

import csv
import json
import re
import sys
import tempfile
import xml.etree.ElementTree as xml
from dataclasses import dataclass
from pathlib import Path
from shutil import copytree
from typing import Any, Callable, Optional

import harness
from harness import Command, Timing

TARGETS = {"C++/Verilator": 2, "sim/Verilator": 1, "build": 2, "sim/Logisim": 1000}
LOGISIM_COUNTER_BITS = 10


@dataclass
class Design:
    path: Path
    options: list[str]
    held: dict[str, int]
    info: dict[str, Any]

    def ports(self, direction: str) -> list[dict[str, Any]]:
        return [port for port in self.info["ports"] if port["direction"] == direction]

    def input_values(self) -> dict[str, int]:
        return {port["identifier"]: self.held.get(port["name"], port.get("rest", 0))
                for port in self.ports("input")}

    def stimulus(self, *ticks: int) -> str:
        values = [hex(value) for value in self.held.values()]
        rows = [["<tick>", *self.held]] + [[str(count), *values] for count in ticks]
        return "".join(",".join(row) + "\n" for row in rows)


def verilator_main(design: Design) -> str:
    model, clock = f"V{design.info['module']}", design.info["clock"]
    sets = "".join(f"m.{name} = {value}u; " for name, value in design.input_values().items())
    shows = "".join(f'printf("%llx ", (unsigned long long)m.{port["identifier"]}); '
                    for port in design.ports("output"))
    return f"""#include "{model}.h"
int main(int, char **argv) {{
  {model} m; {sets} m.{clock} = 0; m.eval();
  for (long n = atol(argv[1]); n > 0; --n) {{ m.{clock} ^= 1; m.eval(); }}
  {shows}
}}
"""


def icarus_bench(design: Design, ticks: int) -> str:
    wiring = "".join(f", .{name}({value})" for name, value in design.input_values().items())
    return f"""module bench; reg clock = 0;
{design.info['module']} dut(.{design.info['clock']}(clock){wiring});
initial begin repeat ({ticks}) #1 clock = ~clock; $finish; end
endmodule
"""


def logisim_rate(design: Design, work: Path) -> Optional[float]:
    """Ticks a second, from a copy of the file with a counter that raises a halt pin."""
    if design.held or design.path.suffix != ".circ":
        return None
    tree = xml.parse(design.path)
    if not tree.getroot().get("source", "").startswith("2.7"):
        return None
    libraries = {lib.get("desc"): lib.get("name") for lib in tree.iter("lib")}
    sheet = next(one for one in tree.iter("circuit") if one.get("name") == design.info["top"])
    for main in tree.iter("main"):
        main.set("name", design.info["top"])
    sheet.extend(xml.fromstring(f"""<parts>
      <comp lib="{libraries['#Wiring']}" name="Clock" loc="(29980,30020)"/>
      <comp lib="{libraries['#Memory']}" name="Counter" loc="(30000,30000)">
        <a name="width" val="{LOGISIM_COUNTER_BITS}"/>
        <a name="max" val="{hex(2 ** LOGISIM_COUNTER_BITS - 1)}"/></comp>
      <comp lib="{libraries['#Wiring']}" name="Pin" loc="(30000,30010)">
        <a name="output" val="true"/><a name="label" val="halt"/></comp></parts>"""))
    copy = copytree(design.path.parent, work / "logisim") / "timed.circ"
    tree.write(copy, encoding="utf-8")
    said = harness.run(["java", "-Djava.awt.headless=true", "-jar", "/usr/bin/logisim", copy,
                        "-tty", "speed"])
    ticks, milliseconds = map(int, re.findall(r"(\d+) (?:ticks|milli)", said))
    return 1000 * ticks / milliseconds


class Race:
    """One design, built for every simulator."""

    def __init__(self, design: Design, args: Any, work: Path) -> None:
        self.design, self.args, self.work = design, args, work
        self.source: list[Any] = [design.path, *design.options]
        self.our_build = self.seconds(harness.timed(self.build_model))
        self.their_build = self.seconds(harness.timed(self.build_verilator))

    def seconds(self, timing: Timing) -> float:
        return timing.cpu if self.args.cpu_time else timing.wall

    def build_model(self) -> None:
        harness.run([self.args.gatec, "cpp", *self.source, "--main", "-o", self.work / "model.cpp"])
        harness.run(["g++", "-std=c++17", *harness.CXX_FLAGS.split(), "-o", self.work / "model",
                     self.work / "model.cpp"])

    def build_verilator(self) -> None:
        harness.run([self.args.gatec, "verilog", *self.source, "-o", self.work / "dut.v"])
        (self.work / "main.cpp").write_text(verilator_main(self.design))
        self.verilated = harness.verilate(self.args.verilator, self.design.info["module"],
                                          [self.work / "dut.v", self.work / "main.cpp"], self.work)

    def fed(self, command: Command, *ticks: int) -> Command:
        rows = self.work / "rows.csv"
        rows.write_text(self.design.stimulus(*ticks))
        return ["sh", "-c", 'exec "$@" <"$0"', rows, *command]

    def sim(self, *ticks: int) -> Command:
        return self.fed([self.args.gatec, "sim", *self.source, "--stimulus", "-"], *ticks)

    def rate(self, command: Callable[[int], Command], ticks: int) -> float:
        return ticks / self.seconds(harness.measure(command(ticks), one_core=True, seconds=0.5))

    def check(self, ticks: int) -> None:
        rows = harness.run(self.sim(ticks, *[1] * 1000)).splitlines()
        if len(set(rows[1:])) < 2:
            sys.exit(f"{self.design.path} is idle after {ticks} ticks")
        if harness.run(self.fed([self.work / "model"], ticks)).splitlines() != rows[:2]:
            sys.exit(f"{self.design.path}: the C++ and sim end differently")
        ours = next(csv.DictReader(rows))
        theirs = harness.run([self.verilated, str(ticks)]).split()
        for port, shown in zip(self.design.ports("output"), theirs):
            bits = f"{int(shown, 16):0{port['width']}b}"
            if any(a in "01" and a != b for a, b in zip(ours[port["name"]], bits)):
                sys.exit(f"{self.design.path}: Verilator ends with another {port['name']}")

    def icarus(self, ticks: int) -> Command:
        (self.work / "bench.v").write_text(icarus_bench(self.design, ticks))
        harness.run(["iverilog", "-s", "bench", "-o", self.work / "bench", self.work / "dut.v",
                     self.work / "bench.v"])
        return ["vvp", "-n", self.work / "bench"]

    def ratios(self) -> dict[str, float]:
        def verilator(ticks: int) -> Command:
            return [self.verilated, str(ticks)]

        def model(ticks: int) -> Command:
            return self.fed([self.work / "model"], ticks)

        slowest = min(self.rate(verilator, 200_000), self.rate(model, 200_000))
        ticks = max(200_000, int(slowest * self.args.seconds))
        self.check(ticks)
        theirs, sim = self.rate(verilator, ticks), self.rate(self.sim, ticks)
        found = {"Verilator Mticks/s": theirs / 1e6,
                 "C++/Verilator": self.rate(model, ticks) / theirs,
                 "sim/Verilator": sim / theirs, "build": self.their_build / self.our_build,
                 "sim/Icarus": sim / self.rate(self.icarus, max(1000, ticks // 1000))}
        if logisim := logisim_rate(self.design, self.work):
            found["sim/Logisim"] = sim / logisim
        return found


def read_design(line: str, args: Any) -> Design:
    name, top, held = (line.split("\t") + ["", ""])[:3]
    options = [f"--top={top}"] if top else []
    path = (harness.ROOT if name.startswith("samples/") else args.root or args.list.parent) / name
    values = {key: int(value, 0) for key, value in (pair.split("=") for pair in held.split())}
    return Design(path, options, values,
                  json.loads(harness.run([args.gatec, "info", path, *options, "--json"])))


def main() -> int:
    parser = harness.parser(__doc__)
    parser.add_argument("list", type=Path)
    parser.add_argument("--root", type=Path, help="where paths outside samples/ start")
    parser.add_argument("--seconds", type=float, default=1, help="the length of a run")
    args = parser.parse_args()
    for program in (args.gatec, args.verilator, "iverilog", "logisim"):
        harness.require(program)

    columns: dict[str, list[float]] = {}
    for line in args.list.read_text().splitlines():
        design = read_design(line, args)
        with tempfile.TemporaryDirectory() as work:
            ratios = Race(design, args, Path(work)).ratios()
        print(design.path.name, *(f"{key} {value:.2f}" for key, value in ratios.items()),
              sep="  ", flush=True)
        for key, value in ratios.items():
            columns.setdefault(key, []).append(value)
    means = {key: harness.geometric_mean(values) for key, values in columns.items()}
    for key, mean in means.items():
        print(f"{key:<20} geometric mean {mean:10.2f}, least {min(columns[key]):10.2f}",
              f"target {TARGETS[key]}" if key in TARGETS else "")
    slower = min(columns["C++/Verilator"]) < 1
    return int(slower or any(means.get(key, goal) < goal for key, goal in TARGETS.items()))


if __name__ == "__main__":
    sys.exit(main())
