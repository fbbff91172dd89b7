#!/usr/bin/env python3
"""Times long runs of `gatec sim` and of gatec's C++ beside Verilator, Icarus and Logisim.

Verilator and Icarus run gatec's plain Verilog. Every peer must end with gatec's outputs, and a
design whose outputs have stopped changing is an error. A design marked `delays` works only with
its gate delays. Icarus gets those, but Verilator ignores them and ends wrongly, so its figures are
shown in brackets and left out of the means.
"""

import csv
import hashlib
import json
import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable, Container

import harness
import workload
from harness import Command

TARGETS = {"C++/Verilator": 2, "sim/Verilator": 1, "build": 2, "sim/Logisim": 1000,
           "events/Logisim": 20}
SIM_RATE, VERILATOR_RATE = "sim Mticks/s", "Verilator Mticks/s"
COLUMNS = (SIM_RATE, VERILATOR_RATE, *TARGETS, "sim/Icarus")
LOGISIM_TICKS = 4000
ICARUS_TICKS = 4000
EVENT_TICKS = 20_000
TRIAL_TICKS = 100_000
LARGE_ROM_WORDS = 4096

Runner = Callable[[int], Command]


def move_large_roms_to_files(verilog: Path, folder: Path) -> None:
    """Verilator would spend minutes compiling a statement for each word."""
    text = verilog.read_text()
    for name in re.findall(r"reg .* (\w+) \[0:\d+\];", text):
        assignment = re.compile(rf"\b{name}\[(\d+)\] = \d+'h(\w+);")
        if len(words := assignment.findall(text)) > LARGE_ROM_WORDS:
            image = "".join(f"@{int(address):x} {word}\n" for address, word in words)
            file = folder / f"{hashlib.sha1(image.encode()).hexdigest()}.hex"
            file.write_text(image)
            text = assignment.sub("", assignment.sub(f'$readmemh("{file}", {name});', text, 1))
    verilog.write_text(text)


class Race:
    """One design, in a folder of its own, beside each peer."""

    def __init__(self, line: str, args: Any, work: Path) -> None:
        self.name, file, *changes = line.split("\t")
        self.args, self.work = args, work
        source = (harness.ROOT if file.startswith("samples/") else args.root) / file
        copy = shutil.copytree(source.parent, work / "design", copy_function=shutil.copyfile)
        copy.chmod(0o755)
        self.path = copy / source.name
        self.needs_delays = "delays" in changes
        workload.change(self.path, [one for one in changes if one != "delays"], args.gatec)
        self.info = json.loads(harness.run([args.gatec, "info", self.path, "--json"]))
        self.outputs = [port for port in self.info["ports"] if port["direction"] == "output"]
        self.rests = {port["identifier"]: port.get("rest", 0) for port in self.info["ports"]
                      if port["direction"] == "input"}

    def seconds(self, timing: harness.Timing) -> float:
        return timing.cpu if self.args.cpu_time else timing.wall

    def rate(self, runner: Runner, ticks: int) -> float:
        return ticks / self.seconds(harness.measure(runner(ticks), one_core=True, seconds=0.4))

    def emit(self, command: str, file: str, *options: str) -> float:
        return self.seconds(harness.timed(lambda: harness.run(
            [self.args.gatec, command, self.path, *options, "-o", self.work / file])))

    def build(self, files: list[str], make: Callable[[], Path]) -> tuple[Runner, float]:
        """A program and the seconds that it took to build, now or when it went into the cache."""
        key = hashlib.sha1(b"".join((self.work / file).read_bytes() for file in files)).hexdigest()
        program = (self.args.cache or self.work) / key
        record = program.with_suffix(".json")
        if not record.exists():
            timing = harness.timed(lambda: shutil.copy(make(), program))
            record.write_text(json.dumps([timing.wall, timing.cpu]))
        return (lambda ticks: [program, "--ticks", str(ticks)],
                self.seconds(harness.Timing(*json.loads(record.read_text()))))

    def compile_model(self) -> Path:
        harness.run(["g++", "-std=c++17", *harness.CXX_FLAGS.split(), "-o", self.work / "model",
                     self.work / "model.cpp"])
        return self.work / "model"

    def verilate(self) -> Path:
        return harness.verilate(self.args.verilator, self.info["module"],
                                [self.work / "dut.v", self.work / "main.cpp"], self.work)

    def verilator_main(self) -> str:
        model, clock = f"V{self.info['module']}", self.info["clock"]
        sets = "".join(f"m.{name} = {value}u; " for name, value in self.rests.items())
        shows = "".join(f'printf("%s ", std::bitset<{port["width"]}>(m.{port["identifier"]})'
                        ".to_string().c_str()); " for port in self.outputs)
        return f"""#include "{model}.h"
#include <bitset>
int main(int, char **argv) {{
  {model} m; {sets} m.{clock} = 0; m.eval();
  for (long n = atol(argv[2]); n > 0; --n) {{ m.{clock} ^= 1; m.eval(); }}
  {shows}
}}
"""

    def icarus(self, ticks: int) -> Command:
        wiring = "".join(f", .{name}({value})" for name, value in self.rests.items())
        shows = "".join(f'$write("%b ", dut.{port["identifier"]}); ' for port in self.outputs)
        (self.work / "bench.v").write_text(f"""module bench; reg clock = 0;
{self.info['module']} dut(.{self.info['clock']}(clock){wiring});
initial begin repeat ({ticks}) #10000 clock = ~clock; #10000 {shows} end
endmodule
""")
        harness.run(["iverilog", "-s", "bench", "-o", self.work / "bench", self.work / "dut.v",
                     self.work / "bench.v"])
        return ["vvp", "-n", self.work / "bench"]

    def sim(self, ticks: int) -> Command:
        return [self.args.gatec, "sim", self.path, "--ticks", str(ticks)]

    def events(self, ticks: int) -> Command:
        return [*self.sim(ticks), "--schedule", "events"]

    def busy_ending(self, ticks: int) -> list[str]:
        """The header and the row after `ticks`, once it is known that more rows would differ."""
        stimulus = self.work / "rows.csv"
        stimulus.write_text(f"<tick>\n{ticks}\n" + "2\n" * 2000)
        rows = harness.run([self.args.gatec, "sim", self.path, "--stimulus", stimulus]).splitlines()
        if len(set(rows[1:])) < 2:
            sys.exit(f"{self.name} is idle after {ticks} ticks")
        return rows[:2]

    def check(self, peer: str, command: Command, ending: list[str]) -> None:
        ours = next(csv.DictReader(ending))
        for port, bits in zip(self.outputs, harness.run(command).split(), strict=True):
            if any(a in "01" and a != b for a, b in zip(ours[port["name"]], bits, strict=True)):
                sys.exit(f"{self.name}: {peer} ends with another {port['name']}")

    def logisim_rate(self) -> float:
        """By Logisim's own stopwatch, which leaves out its start-up and is always wall time."""
        halting = Path(shutil.copy(self.path, self.path.with_name("halting.circ")))
        workload.change(halting, [f"halt:{LOGISIM_TICKS}"], self.args.gatec)
        *rows, speed = harness.run(["java", "-Djava.awt.headless=true", "-jar", "/usr/bin/logisim",
                                    halting, "-tty", "table,speed"]).splitlines()
        ours = harness.run([self.args.gatec, "sim", halting, "--halt", "--format", "logisim"])
        if "".join(rows[-1:]) != "".join(ours.splitlines()[-1:]):
            sys.exit(f"{self.name}: Logisim ends with other outputs")
        ticks, milliseconds = map(int, re.findall(r"(\d+) (?:ticks|milli)", speed))
        return 1000 * ticks / milliseconds

    def beside_verilator(self) -> dict[str, float]:
        our_build = self.emit("cpp", "model.cpp", "--main")
        their_build = self.emit("verilog", "dut.v", "--delays", "never")
        move_large_roms_to_files(self.work / "dut.v", self.args.cache or self.work)
        (self.work / "main.cpp").write_text(self.verilator_main())
        model, our_compile = self.build(["model.cpp"], self.compile_model)
        verilated, their_compile = self.build(["dut.v", "main.cpp"], self.verilate)
        build = {"build": (their_build + their_compile) / (our_build + our_compile)}
        if self.args.stop_after == "builds":
            return build

        trial = self.seconds(harness.timed(lambda: harness.run(verilated(TRIAL_TICKS))))
        ticks = int(TRIAL_TICKS * self.args.seconds / trial)
        ending = self.busy_ending(ticks)
        if harness.run(model(ticks)).splitlines() != ending:
            sys.exit(f"{self.name}: the C++ and sim end differently")
        if not self.needs_delays:
            self.check("Verilator", verilated(ticks), ending)
        theirs, sim = self.rate(verilated, ticks), self.rate(self.sim, ticks)
        return {SIM_RATE: sim / 1e6, VERILATOR_RATE: theirs / 1e6,
                "C++/Verilator": self.rate(model, ticks) / theirs, "sim/Verilator": sim / theirs,
                **build}

    def ratios(self) -> dict[str, float]:
        found = self.beside_verilator()
        if self.args.stop_after:
            return found
        self.emit("verilog", "dut.v", "--delays", "always" if self.needs_delays else "auto")
        sim = found[SIM_RATE] * 1e6
        icarus, ending = self.icarus(ICARUS_TICKS), self.busy_ending(ICARUS_TICKS)
        seconds = self.seconds(harness.timed(lambda: self.check("Icarus", icarus, ending)))
        found["sim/Icarus"] = sim * seconds / ICARUS_TICKS
        if b'<project source="2.7' in self.path.read_bytes():
            logisim = self.logisim_rate()
            found["sim/Logisim"] = sim / logisim
            found["events/Logisim"] = self.rate(self.events, EVENT_TICKS) / logisim
        return found


def show(name: str, figures: dict[str, float], doubtful: Container[str] = ()) -> None:
    def cell(key: str) -> str:
        if key not in figures:
            return ""
        text = f"{figures[key]:,.{0 if figures[key] >= 100 else 1 if figures[key] >= 1 else 2}f}"
        return f"({text})" if key in doubtful else text

    print(f"| {name:<16}", *(f"{cell(key):>{len(key)}}" for key in COLUMNS), sep=" | ", end=" |\n",
          flush=True)


def main() -> int:
    parser = harness.parser(__doc__)
    parser.add_argument("root", type=Path, help="where the list's paths outside samples/ start")
    parser.add_argument("--list", type=Path, default=Path(__file__).with_name("designs.tsv"))
    parser.add_argument("--only", default="", help="a pattern for the designs' names")
    parser.add_argument("--seconds", type=float, default=1, help="the length of Verilator's run")
    parser.add_argument("--cache", type=Path, help="a folder that keeps builds, with their times")
    parser.add_argument("--stop-after", choices=["builds", "verilator"])
    args = parser.parse_args()
    for program in (args.gatec, args.verilator, "iverilog", "logisim"):
        harness.require(program)
    if args.cache:
        args.cache.mkdir(parents=True, exist_ok=True)

    print(f"| {'Design':<16}", *COLUMNS, sep=" | ", end=" |\n")
    print("|---" * (1 + len(COLUMNS)) + "|")
    failed = False
    columns: dict[str, list[float]] = {}
    for line in args.list.read_text().splitlines():
        if line.startswith("#") or not re.search(args.only, line.split("\t")[0]):
            continue
        try:
            with tempfile.TemporaryDirectory() as work:
                race = Race(line, args, Path(work))
                ratios = race.ratios()
        except SystemExit as fault:
            print(f"FAILED: {fault}", flush=True)
            failed = True
            continue
        doubtful = [key for key in ratios if race.needs_delays and "Verilator" in key]
        show(race.name, ratios, doubtful)
        for key in ratios.keys() - doubtful - {SIM_RATE, VERILATOR_RATE}:
            columns.setdefault(key, []).append(ratios[key])
    means = {key: harness.geometric_mean(values) for key, values in columns.items()}
    show("Geometric mean", means)
    show("Least", {key: min(values) for key, values in columns.items()})
    show("Target", dict(TARGETS))
    slower = min(columns.get("C++/Verilator", [1])) < 1
    missed = any(means.get(key, goal) < goal for key, goal in TARGETS.items())
    return int(failed or slower or missed)


if __name__ == "__main__":
    sys.exit(main())
