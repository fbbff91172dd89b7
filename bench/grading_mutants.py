#!/usr/bin/env python3
"""Grades mutants of real circuits, and compares each verdict with Logisim's.

CORPUS holds .circ files, each with the .trace.json that RECORDER wrote for it. Only combinational
circuits of up to 6 input bits are taken, for which a trace holds every row.
"""

import copy
import json
import random
import re
import subprocess
import sys
import xml.etree.ElementTree as xml
from collections import Counter
from pathlib import Path
from typing import Any, Callable, Optional

import harness

Point = tuple[int, int]
# Changes a circuit, and gives the points that a right hint may name, or None if it cannot.
Mutation = Callable[[xml.Element, random.Random], Optional[set[Point]]]

# How much longer than an AND gate each gate is.
GATES = {"AND Gate": 0, "OR Gate": 0, "NAND Gate": 10, "NOR Gate": 10, "XOR Gate": 10,
         "XNOR Gate": 20}
FORWARD = {"east": (1, 0), "west": (-1, 0), "north": (0, -1), "south": (0, 1)}
SETTINGS = {"Constant": [("value", "0x0"), ("value", "0x1")], "XOR Gate": [("xor", "odd")],
            "Comparator": [("mode", "unsigned")], "Decoder": [("tristate", "true")]}
WRONG_VERDICTS = [("same", "failed"), ("different", "passed"), ("refused", "passed"),
                  ("refused", "failed")]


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


def suits(trace: dict[str, Any]) -> bool:
    return (not (trace["stateful"] or trace["timing_sensitive"] or trace["oscillates"])
            and 2 <= sum(pin["width"] for pin in trace["inputs"]) <= 6
            and 4 <= sum(count for kind, count in trace["parts"].items() if kind != "Pin") <= 80
            and not any(re.search("[xE]", row) for row in trace["rows"]))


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


def write_mutants(project: xml.Element, name: str, folder: Path, count: int,
                  rng: random.Random) -> list[tuple[str, set[Point]]]:
    """Writes the reference, each mutant, and one file with all of them for Logisim."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "reference.circ").write_bytes(xml.tostring(project))
    together, made = copy.deepcopy(project), list[tuple[str, set[Point]]]()
    while len(made) < count:
        mutant, mutation = copy.deepcopy(project), rng.choice(MUTATIONS)
        circuit = next(one for one in mutant.findall("circuit") if one.get("name") == name)
        if (where := mutation(circuit, rng)) is None:
            continue
        (folder / f"{len(made)}.circ").write_bytes(xml.tostring(mutant))
        circuit.set("name", f"mutant {len(made)}")
        set_setting(circuit, "circuit", f"mutant {len(made)}")
        together.append(circuit)
        made.append((mutation.__name__, where))
    folder.with_suffix(".circ").write_bytes(xml.tostring(together))
    return made


def compare(gatec: Path, folder: Path, name: str, made: list[tuple[str, set[Point]]],
            tally: Counter[str]) -> None:
    recorded = json.loads(folder.with_suffix(".trace.json").read_text())
    rows = {circuit["name"]: circuit["rows"] for circuit in recorded["circuits"]}
    paths = [folder / f"{index}.circ" for index in range(len(made))]
    graded = subprocess.run([gatec, "grade", folder / "reference.circ", *paths, "--json"],
                            stdout=subprocess.PIPE).stdout
    for index, result in enumerate(json.loads(graded)["submissions"]):
        kind, where = made[index]
        seen = rows.get(f"mutant {index}")
        # A drawing with a loop is recorded on random rows, not in the table's order.
        truth = ("refused" if seen is None else "same" if set(seen) == set(rows[name])
                 else "same on the rows tried" if set(seen) < set(rows[name]) else "different")
        verdict = f"Logisim: {truth}, gatec: {result['outcome']}"
        tally[verdict] += 1
        if (truth, result["outcome"]) in WRONG_VERDICTS:
            tally["wrong verdicts"] += 1
            print(f"{paths[index]}: {verdict}")
        if result["outcome"] == "failed" and where:
            named = set(points_in(" ".join(result["parts"][0].get("hints", []))))
            tally[f"{kind}: hint {'names' if named & where else 'misses'} the fault"] += 1


def main() -> int:
    options = harness.parser(__doc__)
    for argument in ("corpus", "recorder", "work"):
        options.add_argument(argument, type=Path)
    options.add_argument("--circuits", type=int, default=50)
    options.add_argument("--each", type=int, default=20)
    options.add_argument("--seed", type=int, default=1)
    arguments = options.parse_args()
    rng = random.Random(arguments.seed)
    found = [(path.with_name(trace["file"]), circuit["name"])
             for path in sorted(arguments.corpus.rglob("*.trace.json"))
             for trace in [json.loads(path.read_text())]
             for circuit in trace["circuits"] if suits(circuit)]
    jobs: list[tuple[Path, str, list[tuple[str, set[Point]]]]] = []
    for path, name in rng.sample(found, len(found)):
        if len(jobs) < arguments.circuits and (project := extract(path, name)) is not None:
            folder = arguments.work / f"seed{arguments.seed}-{arguments.each}-{len(jobs)}"
            jobs.append((folder, name, write_mutants(project, name, folder, arguments.each, rng)))
    if waiting := [folder.with_suffix(".circ") for folder, _, _ in jobs
                   if not folder.with_suffix(".trace.json").exists()]:
        harness.run([arguments.recorder, *waiting])
    tally: Counter[str] = Counter()
    for folder, name, made in jobs:
        compare(arguments.gatec, folder, name, made, tally)
    for line, count in sorted(tally.items()):
        print(f"{count:6}  {line}")
    return tally["wrong verdicts"] > 0


if __name__ == "__main__":
    sys.exit(main())
