"""Writes each board of a list as a KiCad schematic, a legacy schematic and a netlist."""

from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

RAILS = ("VCC", "GND")


@dataclass
class Part:
    reference: str
    symbol: str
    value: str
    pins: list[tuple[int, str, str]]  # number, name and net


def parse_part(text: str) -> Part:
    reference, kind, *pins = text.split()
    return Part(reference, kind.split("/")[0], kind.split("/")[-1],
                [(number, pin.split("=")[0], pin.split("=")[1])
                 for number, pin in enumerate(pins, 1)])


def schematic(parts: list[Part]) -> dict[str, bytes]:
    library, sheet = "", ""
    for row, part in enumerate(parts):
        library += f'(symbol "own:{part.symbol}" (symbol "{part.symbol}_1_1"\n'
        sheet += (f'(symbol (lib_id "own:{part.symbol}") (at 0 {row} 0) (unit 1)'
                  f' (property "Reference" "{part.reference}")'
                  f' (property "Value" "{part.value}"))\n')
        for number, name, net in part.pins:
            library += f'(pin passive (at {number} 0) (name "{name}") (number "{number}"))\n'
            sheet += f'({"global_" * (net in RAILS)}label "{net}" (at {number} {row}))\n'
        library += "))\n"
    text = f"(kicad_sch (version 20231120) (lib_symbols\n{library})\n{sheet})"
    return {"design.kicad_sch": text.encode()}


def legacy(parts: list[Part]) -> dict[str, bytes]:
    library, sheet = "", "EESchema Schematic File Version 4\n"
    for row, part in enumerate(parts):
        library += f"DEF {part.symbol} U 0 40 Y Y 1 F N\n"
        sheet += f'$Comp\nL {part.symbol} {part.reference}\nP 0 {row}\nF 1 "{part.value}"\n'
        sheet += "$EndComp\n"
        for number, name, net in part.pins:
            library += f"X {name} {number} {number} 0 1 R 1 1 1 1 P\n"
            sheet += f"Text {'G' * (net in RAILS)}Label {number} {row}\n{net}\n"
        library += "ENDDEF\n"
    return {"design.sch": f"{sheet}$EndSCHEMATC\n".encode(), "design-cache.lib": library.encode()}


def netlist(parts: list[Part]) -> dict[str, bytes]:
    nets: dict[str, str] = {}
    text = "(export (components\n"
    for part in parts:
        text += (f'(comp (ref "{part.reference}") (value "{part.value}")'
                 f' (libsource (part "{part.symbol}")))\n')
        for number, name, net in part.pins:
            node = f'\n(node (ref "{part.reference}") (pin "{number}") (pinfunction "{name}"))'
            nets[net] = nets.get(net, "") + node
    text += ") (nets\n" + "".join(f'(net (name "{net}"){nodes})\n' for net, nodes in nets.items())
    return {"design.net": f"{text}))".encode()}


def boards(path: Path) -> Iterator[dict[str, bytes]]:
    for line in path.read_text().splitlines():
        if not line.startswith("#"):
            parts = [parse_part(text) for text in line.split(";")]
            yield from (schematic(parts), legacy(parts), netlist(parts))
