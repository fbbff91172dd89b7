#!/usr/bin/env python3
"""Writes a Canvas download of made-up submissions to the RPLS assignment.

Each student simplifies and draws the logic differently, and some make a slip.
"""

import argparse
import io
import itertools
import random
import tarfile
import xml.etree.ElementTree as xml
import zipfile
from pathlib import Path
from typing import Sequence

REFERENCE = Path(__file__).resolve().parent.parent / "samples" / "rpls" / "rpls.circ"
INPUTS = ["A1", "A0", "B1", "B0"]
BEATS = {(1, 0), (1, 3), (2, 1), (2, 3), (0, 2), (3, 0)}
# One of each makes the sample class.
HABITS = ["right", "wronggate", "wrongwire", "loosewire", "swappedpins", "wrongrow", "wrongstep",
          "otherlabels", "damaged", "resubmitted", "copied", "twoslips"]
# In a large class, seven in ten have a right circuit.
WEIGHTS = [52, 7, 6, 6, 3, 8, 8, 2, 1, 2, 0, 5]

Point = tuple[int, int]
# A product has '0', '1' or '-' for each input.
Forms = dict[str, list[list[str]]]


def winner(row: int) -> str:
    a, b = divmod(row, 4)
    return "01" if a == b else "00" if (a, b) in BEATS else "11"


def simplify(output: int, rng: random.Random) -> list[list[str]]:
    """The sum of minterms, and what is left after each merge of two products."""
    forms = [[f"{row:04b}" for row in range(16) if winner(row)[output] == "1"]]
    while True:
        terms = rng.sample(forms[-1], len(forms[-1]))
        for a, b in itertools.combinations(terms, 2):
            differ = [bit for bit in range(4) if a[bit] != b[bit]]
            if len(differ) == 1 and "-" not in a[differ[0]] + b[differ[0]]:
                merged = a[:differ[0]] + "-" + a[differ[0] + 1:]
                forms.append([merged] + [term for term in terms if term not in (a, b)])
                break
        else:
            return forms


def written_part(forms: Forms, habit: str, rng: random.Random) -> str:
    gap = rng.choice(["", " ", "  "])
    negated, times, plus = rng.choice([("{}'", "", " + "), ("~{}", " & ", " | "),
                                       ("!{}", "*", " + "), ("NOT {}", " AND ", " OR ")])
    slip = rng.randrange(16) if habit == "wrongrow" else -1
    rows = [gap.join(f"{row:04b}" + ("10" if row == slip else winner(row))) for row in range(16)]
    lines = ["This submission is made up.", "", "A1 A0 B1 B0 W1 W0", "-" * 17, *rows, "-" * 17]
    for name, steps in forms.items():
        lines.append("")
        for index, terms in enumerate(steps):
            kept = terms[:-1] if habit == "wrongstep" and (name, index) == ("W0", 2) else terms
            products = [times.join(pin if digit == "1" else negated.format(pin)
                                   for pin, digit in zip(INPUTS, term) if digit != "-")
                        for term in kept]
            lines.append(f"   = {plus.join(products)}   (combining)" if index
                         else f"{name} = {plus.join(products)}")
    return "\n".join(lines) + "\n"


def add_part(circuit: xml.Element, kind: str, at: Point, **settings: object) -> None:
    part = xml.SubElement(circuit, "comp", lib="0" if kind == "Tunnel" else "1",
                          loc=f"({at[0]},{at[1]})", name=kind)
    for name, value in settings.items():
        xml.SubElement(part, "a", name=name, val=str(value))


def add_wires(circuit: xml.Element, *points: Point) -> None:
    for a, b in zip(points, points[1:]):
        xml.SubElement(circuit, "wire", {"from": f"({a[0]},{a[1]})", "to": f"({b[0]},{b[1]})"})


def input_offsets(count: int) -> list[int]:
    step = 10 if count > 3 else 20
    return [step * (index - count // 2 + (count % 2 == 0 and index >= count // 2))
            for index in range(count)]


def draw_logic(circuit: xml.Element, forms: Forms, habit: str, rng: random.Random) -> None:
    """Draws rails, an AND gate for each product and an OR gate for each output."""
    taps: dict[int, list[int]] = {x: [120 if x % 60 == 0 else 160] for x in range(60, 300, 30)}
    y, slip = 160, rng.randrange(len(forms["W1"][-1]))
    for pin_x, or_y, name in ((720, 300, "W1"), (760, 760, "W0")):
        terms = forms[name][-1]
        for index, (term, offset) in enumerate(zip(terms, input_offsets(len(terms)))):
            fault = habit if (name, index) == ("W1", slip) else ""
            if habit == "twoslips" and index == 0:
                fault = "wronggate" if name == "W1" else "wrongwire"
            x, y = rng.randrange(370, 440, 10), y + rng.choice([60, 70])
            rails = [60 + 60 * bit + 30 * (digit == "0") for bit, digit in enumerate(term)
                     if digit != "-"]
            if fault == "wrongwire":
                rails[0] += 30 if rails[0] % 60 == 0 else -30
            add_part(circuit, "OR Gate" if fault == "wronggate" else "AND Gate", (x, y),
                     inputs=len(rails))
            for rail, step in zip(rails, input_offsets(len(rails))):
                taps[rail].append(y + step)
                short = 10 * (fault == "loosewire" and rail == rails[-1])
                add_wires(circuit, (rail, y + step), (x - 50 - short, y + step))
            add_part(circuit, "Tunnel", (x, y), label=f"{name}{chr(97 + index)}")
            add_part(circuit, "Tunnel", (600, or_y + offset), label=f"{name}{chr(97 + index)}",
                     facing="east", labelfont="SansSerif plain 8")
        add_part(circuit, "OR Gate", (650, or_y), inputs=len(terms))
        add_wires(circuit, (650, or_y), (pin_x, or_y), (pin_x, 680))
    for x, stops in taps.items():
        add_wires(circuit, *((x, stop) for stop in stops))
        if x % 60 == 0:
            add_wires(circuit, (x, 100), (x, 120), (x + 30, 120), (x + 30, 140))
            add_part(circuit, "NOT Gate", (x + 30, 160), facing="south", size=20)


def drawing(forms: Forms, habit: str, rng: random.Random) -> bytes:
    project = xml.parse(REFERENCE).getroot()
    main, logic = project.findall("circuit")[:2]
    for element in logic.findall("wire") + logic.findall("comp"):
        if element.get("name") != "Pin":
            logic.remove(element)
    draw_logic(logic, forms, habit, rng)
    labels = {"swappedpins": {"A1": "A0", "A0": "A1"}, "otherlabels": {"W1": "X", "W0": "Y"}}
    for label in main.iterfind("comp/a[@name='label']"):
        label.set("val", labels.get(habit, {}).get(label.attrib["val"], label.attrib["val"]))
    xml.indent(project)
    return bytes(xml.tostring(project))


def hand_in(habit: str, seed: int) -> bytes:
    rng = random.Random(seed)
    forms = {"W1": simplify(0, rng), "W0": simplify(1, rng)}
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for name, content in (("rpls.circ", drawing(forms, habit, rng)),
                              ("rpls.txt", written_part(forms, habit, rng).encode())):
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
    return packed.getvalue()[:4000] if habit == "damaged" else packed.getvalue()


def write_class(path: Path, habits: Sequence[str]) -> None:
    """Each student is named after their habit."""
    with zipfile.ZipFile(path, "w") as download:
        def add(name: str, content: bytes) -> None:
            download.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)

        for index, habit in enumerate(habits):
            user, upload = 1001 + index, 50000 + 2 * index
            if habit == "resubmitted":
                add(f"madeup{habit}_LATE_{user}_{upload}_rpls.tar", hand_in("wronggate", index))
                add(f"madeup{habit}_LATE_{user}_{upload + 1}_rpls-1.tar", hand_in(habit, index))
            else:
                seed = 0 if habit == "copied" else index
                add(f"madeup{habit}_{user}_{upload}_rpls.tar", hand_in(habit, seed))


def random_habits(size: int) -> list[str]:
    return random.Random(size).choices(HABITS, WEIGHTS, k=size)


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("zip", type=Path)
    options.add_argument("--size", type=int, help="by default, one student for each habit")
    arguments = options.parse_args()
    write_class(arguments.zip, random_habits(arguments.size) if arguments.size else HABITS)
