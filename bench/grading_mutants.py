#!/usr/bin/env python3
"""Grades mutants of real circuits, and compares each verdict with Logisim's.

CORPUS holds .circ files from Logisim 2, each with a .trace.json as redraw.py describes. Logisim
runs each mutant on the recorded inputs, and both it and the original on gatec's failing inputs.
"""

import copy
import json
import random
import re
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as xml
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Optional

import harness
import redraw

Point = tuple[int, int]
# Changes a circuit, and gives the points that a right hint may name, or None if it cannot.
Mutation = Callable[[xml.Element, random.Random], Optional[set[Point]]]

# How much longer than an AND gate each gate is.
GATES = {"AND Gate": 0, "OR Gate": 0, "NAND Gate": 10, "NOR Gate": 10, "XOR Gate": 10,
         "XNOR Gate": 20}
FORWARD = {"east": (1, 0), "west": (-1, 0), "north": (0, -1), "south": (0, 1)}
SETTINGS = {"Constant": [("value", "0x0"), ("value", "0x1")], "XOR Gate": [("xor", "odd")],
            "Comparator": [("mode", "unsigned")], "Decoder": [("tristate", "true")],
            "Register": [("trigger", "falling")], "D Flip-Flop": [("trigger", "falling")],
            "Counter": [("ongoal", "stay"), ("max", "0x1")], "Shifter": [("shift", "ar")],
            "Bit Extender": [("type", "sign"), ("type", "zero")]}


def points_in(text: str) -> list[Point]:
    return [(int(x), int(y)) for x, y in re.findall(r"\((-?\d+),(-?\d+)\)", text)]


def point(element: xml.Element, key: str) -> Point:
    return points_in(element.attrib[key])[0]


def spell(at: Point) -> str:
    return f"({at[0]},{at[1]})"


def setting(part: xml.Element, name: str) -> Optional[str]:
    found = part.find(f"a[@name='{name}']")
    return None if found is None else found.get("val")


def set_setting(part: xml.Element, name: str, value: str) -> None:
    for old in part.findall(f"a[@name='{name}']"):
        part.remove(old)
    xml.SubElement(part, "a", name=name, val=value)


def built_in(circuit: xml.Element) -> list[xml.Element]:
    return circuit.findall("comp[@lib]")


def change_gate(circuit: xml.Element, rng: random.Random) -> Optional[set[Point]]:
    gates = [part for part in built_in(circuit) if part.get("name") in GATES]
    if not gates:
        return None
    gate = rng.choice(gates)
    old, end = gate.attrib["name"], point(gate, "loc")
    new = rng.choice([kind for kind in GATES if kind != old and GATES[kind] <= GATES[old]])
    dx, dy = FORWARD[setting(gate, "facing") or "east"]
    at = (end[0] - dx * (GATES[old] - GATES[new]), end[1] - dy * (GATES[old] - GATES[new]))
    gate.attrib.update(name=new, loc=spell(at))
    if at != end:
        xml.SubElement(circuit, "wire", {"from": spell(at), "to": spell(end)})
    return {at}


def change_setting(circuit: xml.Element, rng: random.Random) -> Optional[set[Point]]:
    choices = [(part, name, value) for part in built_in(circuit)
               for name, value in SETTINGS.get(part.attrib["name"], [])]
    choices += [(part, f"negate{index}", "true" if setting(part, f"negate{index}") is None
                 else "false")
                for part in built_in(circuit) if part.get("name") in GATES for index in (0, 1)]
    if not choices:
        return None
    part, name, value = rng.choice(choices)
    set_setting(part, name, value)
    return {point(part, "loc")}


def move_wire(circuit: xml.Element, rng: random.Random) -> Optional[set[Point]]:
    """Moves one end along the wire, or the whole wire sideways. A hint may name its net."""
    wires = circuit.findall("wire")
    if not wires:
        return None
    wire = rng.choice(wires)
    net = {point(wire, "from")}
    for _ in wires:
        for other in wires:
            if net & (ends := {point(other, "from"), point(other, "to")}):
                net |= ends
    step, along = rng.choice([-20, -10, 10, 20]), rng.random() < 0.7
    is_level = point(wire, "from")[1] == point(wire, "to")[1]
    for key in [rng.choice(["from", "to"])] if along else ["from", "to"]:
        x, y = point(wire, key)
        wire.set(key, spell((x + step, y) if is_level == along else (x, y + step)))
        net.add(point(wire, key))
    if wire.get("from") == wire.get("to"):
        circuit.remove(wire)
    return net


def rewrite(circuit: xml.Element, rng: random.Random) -> Optional[set[Point]]:
    """Puts two inverters, or a buffer, into a wire."""
    wires = [wire for wire in circuit.findall("wire")
             if point(wire, "to")[0] - point(wire, "from")[0] >= 60]
    gates = [part for part in built_in(circuit) if part.get("name") in GATES]
    if not wires or not gates:
        return None
    wire = rng.choice(wires)
    x, y = point(wire, "from")
    kinds = rng.choice([["NOT Gate", "NOT Gate"], ["Buffer"]])
    xml.SubElement(circuit, "wire", {"from": spell((x, y)), "to": spell((x + 10, y))})
    for index, kind in enumerate(kinds):
        part = xml.SubElement(circuit, "comp", lib=gates[0].attrib["lib"], name=kind,
                              loc=spell((x + 30 + 20 * index, y)))
        if kind == "NOT Gate":
            set_setting(part, "size", "20")
    wire.set("from", spell((x + 10 + 20 * len(kinds), y)))
    return set()


MUTATIONS: list[Mutation] = [change_gate, move_wire, change_setting, rewrite]


def kind_of(trace: dict[str, Any]) -> Optional[str]:
    parts = sum(count for kind, count in trace["parts"].items() if kind != "Pin")
    bits = sum(pin["width"] for pin in trace["inputs"])
    if (trace["timing_sensitive"] or trace["oscillates"] or not 4 <= parts <= 150
            or any(re.search("[xE]", row) for row in trace["rows"])):
        return None
    return "clocked" if trace["stateful"] else "wide" if bits > 6 else "narrow" if bits else None


def extract(path: Path, name: str) -> Optional[xml.Element]:
    """The project with only that circuit, as its main one, and those that it uses."""
    project = xml.parse(path).getroot()
    circuits = {circuit.attrib["name"]: circuit for circuit in project.findall("circuit")}
    main, used = project.find("main"), [name]
    if main is None or any(lib.attrib["desc"][0] != "#" for lib in project.findall("lib")):
        return None
    for user in used:
        used += {part.attrib["name"] for part in circuits[user].findall("comp")
                 if "lib" not in part.attrib} - set(used)
    for other in set(circuits) - set(used):
        project.remove(circuits[other])
    main.set("name", name)
    return project


@dataclass
class Mutant:
    path: Path
    mutation: str
    where: set[Point]
    # The one part of gatec's result.
    result: dict[str, Any]
    # Copies of the original and of the mutant, to run on the inputs that gatec says fail.
    witnesses: list[Path]


def write_mutants(project: xml.Element, name: str, folder: Path, count: int,
                  rng: random.Random) -> list[Mutant]:
    made: list[Mutant] = []
    while len(made) < count:
        mutant, mutation = copy.deepcopy(project), rng.choice(MUTATIONS)
        circuit = next(one for one in mutant.findall("circuit") if one.get("name") == name)
        if (where := mutation(circuit, rng)) is not None:
            made.append(Mutant(folder / f"{len(made)}.circ", mutation.__name__, where, {}, []))
            made[-1].path.write_bytes(xml.tostring(mutant))
    return made


def grade(gatec: Path, reference: Path, inputs: list[str], mutants: list[Mutant]) -> None:
    graded = subprocess.run([gatec, "grade", reference, *(one.path for one in mutants), "--json"],
                            stdout=subprocess.PIPE).stdout
    for mutant, result in zip(mutants, json.loads(graded)["submissions"]):
        mutant.result = result["parts"][0]
        if mutant.result["outcome"] != "failed":
            continue
        rows = [" ".join([row.get("then ticks", "0"), *(row[name] for name in inputs)]) + "\n"
                for row in mutant.result["failing_rows"]]
        for side, source in enumerate([reference, mutant.path]):
            mutant.witnesses.append(mutant.path.with_stem(f"{mutant.path.stem}-{side}"))
            mutant.witnesses[-1].write_bytes(source.read_bytes())
            Path(f"{mutant.witnesses[-1]}.in").write_text("".join(rows))


def results_of(path: Path) -> Optional[list[list[str]]]:
    out = Path(f"{path}.out")
    return [line.split() for line in out.read_text().splitlines()] if out.exists() else None


def judge(jar: Path, circuits: dict[Path, redraw.Circuit], mutants: list[Mutant]) -> Counter[str]:
    """The witnesses are run only where the recorded rows show no difference."""
    redraw.replay(circuits, jar)
    truths = {path: redraw.verdict(circuit, path) for path, circuit in circuits.items()}
    doubted = [one for one in mutants if one.witnesses and truths[one.path] == "same"]
    redraw.run_logisim([path for one in doubted for path in one.witnesses], jar)
    for mutant in doubted:
        if results_of(mutant.witnesses[0]) != results_of(mutant.witnesses[1]):
            truths[mutant.path] = "different"
    tally: Counter[str] = Counter()
    for mutant in mutants:
        truth, outcome = truths[mutant.path], mutant.result["outcome"]
        tally[f"Logisim: {truth}, gatec: {outcome}"] += 1
        if outcome in ("passed", "failed") and truth != ("same" if outcome == "passed"
                                                         else "different"):
            tally["wrong verdicts"] += 1
            print(f"{mutant.path}: Logisim: {truth}, gatec: {outcome}")
        if outcome == "failed" and mutant.where:
            named = set(points_in(" ".join(mutant.result.get("hints", []))))
            tally[f"hint {'names' if named & mutant.where else 'misses'} the fault"] += 1
    return tally


def try_kind(arguments: Any, kind: str, work: Path) -> Counter[str]:
    rng = random.Random(arguments.seed)
    found = [one for one in redraw.recorded_circuits(arguments.corpus) if kind_of(one[1]) == kind]
    circuits: dict[Path, redraw.Circuit] = {}
    mutants: list[Mutant] = []
    for number, (path, circuit) in enumerate(rng.sample(found, len(found))):
        if len(mutants) >= arguments.circuits * arguments.each:
            break
        if (project := extract(path, circuit["name"])) is None:
            continue
        reference = work / f"{kind}{number}" / "reference.circ"
        reference.parent.mkdir(parents=True)
        reference.write_bytes(xml.tostring(project))
        ports = json.loads(harness.run([arguments.gatec, "info", reference, "--json"]))["ports"]
        # Logisim is asked only about pins.
        if all(port["kind"] == "pin" for port in ports):
            made = write_mutants(project, circuit["name"], reference.parent, arguments.each, rng)
            grade(arguments.gatec, reference,
                  [port["name"] for port in ports if port["direction"] == "input"], made)
            circuits |= {mutant.path: circuit for mutant in made}
            mutants += made
    return judge(arguments.jar, circuits, mutants)


def main() -> int:
    options = harness.parser(__doc__)
    options.add_argument("corpus", type=Path)
    options.add_argument("--kinds", nargs="+", default=["narrow", "wide", "clocked"])
    options.add_argument("--jar", type=Path, default=Path("/usr/bin/logisim").resolve())
    options.add_argument("--keep", type=Path, help="a new folder in which to leave the mutants")
    options.add_argument("--circuits", type=int, default=30, help="of each kind")
    options.add_argument("--each", type=int, default=10)
    options.add_argument("--seed", type=int, default=1)
    arguments = options.parse_args()
    wrong = 0
    with tempfile.TemporaryDirectory() as work:
        for kind in arguments.kinds:
            tally = try_kind(arguments, kind, arguments.keep or Path(work))
            wrong += tally["wrong verdicts"]
            for line, count in sorted(tally.items()):
                print(f"{kind:8}{count:6}  {line}", flush=True)
    return wrong > 0


if __name__ == "__main__":
    sys.exit(main())
