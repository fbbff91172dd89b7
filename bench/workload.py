"""Changes to a copy of a Logisim file that keep its main circuit busy and show what it does.

Every simulator gets the same copy, so none needs a test bench of its own.
"""

import subprocess
import sys
import xml.etree.ElementTree as xml
from pathlib import Path

PULSE_TICKS = 8
WIDTHS = (8, 16, 1, *range(2, 33))


def setting(part: xml.Element, name: str, default: str = "") -> str:
    return next((one.get("val", "") for one in part if one.get("name") == name), default)


class Drawing:
    def __init__(self, path: Path, gatec: Path) -> None:
        self.path, self.gatec = path, gatec
        self.tree = xml.parse(path)
        main = next(self.tree.iter("main")).get("name")
        self.sheet = next(one for one in self.tree.iter("circuit") if one.get("name") == main)
        self.libraries = {lib.get("desc"): lib.get("name", "") for lib in self.tree.iter("lib")}
        self.spare_row = 30_000

    def save(self) -> None:
        self.tree.write(self.path, encoding="utf-8")

    def add(self, library: str, kind: str, place: str, **settings: object) -> xml.Element:
        part = xml.SubElement(self.sheet, "comp", lib=self.libraries[library], name=kind, loc=place)
        for name, value in settings.items():
            xml.SubElement(part, "a", name=name, val=str(value))
        return part

    def parts(self, kind: str) -> list[xml.Element]:
        return [part for part in self.sheet.iter("comp") if part.get("name") == kind]

    def take_pin(self, label: str) -> xml.Element:
        pin = next(pin for pin in self.parts("Pin") if setting(pin, "label") == label)
        self.sheet.remove(pin)
        return pin

    def pulse(self, label: str, period: str) -> None:
        """Raises an input for a few ticks in each period."""
        self.add("#Wiring", "Clock", self.take_pin(label).attrib["loc"], highDuration=PULSE_TICKS,
                 lowDuration=int(period) - PULSE_TICKS)

    def random(self, label: str) -> None:
        """Gives an input a random value in each cycle."""
        pin = self.take_pin(label)
        width = setting(pin, "width", "1")
        self.spare_row += 100
        far = f"(30000,{self.spare_row})"
        self.add("#Memory", "Random", far, width=width, seed=self.spare_row)
        self.add("#Wiring", "Clock", f"(29970,{self.spare_row - 10})")
        for place in (far, pin.attrib["loc"]):
            self.add("#Wiring", "Tunnel", place, width=width, label=f"random {label}")

    def patch(self, old: str, new: str) -> None:
        """Replaces words in a ROM, such as the halt at the end of a program."""
        for contents in self.tree.iter("a"):
            if contents.text and old in contents.text:
                contents.text = contents.text.replace(old, new)
                return
        sys.exit(f"no ROM in {self.path.name} holds {old}")

    def probes(self) -> None:
        """Puts an output pin on each probe. The file does not give their widths."""
        for probe in self.parts("Probe"):
            for width in WIDTHS:
                pin = self.add("#Wiring", "Pin", probe.attrib["loc"], output="true", width=width)
                self.save()
                if not subprocess.run([self.gatec, "info", self.path],
                                      capture_output=True).returncode:
                    break
                self.sheet.remove(pin)

    def halt(self, ticks: str) -> None:
        """Adds the pin that ends a run of Logisim's `-tty`."""
        self.add("#Wiring", "Clock", "(30000,30000)", lowDuration=ticks)
        self.add("#Wiring", "Pin", "(30000,30000)", output="true", label="halt")


def change(path: Path, changes: list[str], gatec: Path) -> None:
    """Each change is a method of Drawing and its arguments, with colons between."""
    if changes:
        drawing = Drawing(path, gatec)
        for name, *arguments in (one.split(":") for one in changes):
            getattr(drawing, name)(*arguments)
        drawing.save()
