"""Writes the first inputs of each fuzz target, from samples/ and fuzz/seeds/, and a dictionary."""

import argparse
import io
import re
import shutil
import subprocess
import tarfile
import tempfile
import xml.etree.ElementTree as ElementTree
import zipfile
from pathlib import Path
from typing import Iterator, Mapping

from boards import boards

ROOT = Path(__file__).resolve().parent.parent
SEEDS = ROOT / "fuzz" / "seeds"
LARGEST_DRAWING = 9000
LARGEST_EXPORT = 16000
EXPORTS = {
    "design.ir": "export --to ir",
    "design.blif": "export --to blif",
    "design.aig": "export --to aiger",
    "design.txt": "table",
    "design.csv": "table --format csv",
}
KICAD_EXPORTS = {
    "design.kicad_sch": "export --to kicad --effort quick",
    "design.net": "export --to kicad-net --effort quick",
}


def bundle(files: Mapping[str, bytes]) -> bytes:
    return b"\n".join(b"==> %s <==\n%s" % (name.encode(), data) for name, data in files.items())


def small_drawings() -> Iterator[bytes]:
    """Each small circuit of the samples as a file of its own, with the circuits that it uses."""
    for path in sorted(ROOT.glob("samples/*/*.circ")):
        project = ElementTree.parse(path).getroot()
        circuits = {circuit.attrib["name"]: circuit for circuit in project.iter("circuit")}
        for top in circuits.values():
            used = [top]
            for circuit in used:
                names = {part.attrib["name"] for part in circuit.iter("comp")
                         if "lib" not in part.attrib}
                used += [circuits[name] for name in sorted(names) if circuits[name] not in used]
            alone = ElementTree.Element("project", project.attrib)
            alone.extend(project.findall("lib") + used)
            if len(text := ElementTree.tostring(alone)) <= LARGEST_DRAWING:
                yield text


def exported(gatec: Path, drawings: list[bytes], commands: Mapping[str, str]) -> Iterator[bytes]:
    with tempfile.NamedTemporaryFile(suffix=".circ") as file:
        for drawing in drawings:
            Path(file.name).write_bytes(drawing)
            for name, command in commands.items():
                with subprocess.Popen([str(gatec), *command.split(), file.name],
                                      stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
                    assert process.stdout
                    text = process.stdout.read(LARGEST_EXPORT)
                if 0 < len(text) < LARGEST_EXPORT:
                    yield bundle({name: text})


def archived(name: str, data: bytes, kind: str) -> bytes:
    out = io.BytesIO()
    if kind == "zip":
        with zipfile.ZipFile(out, "w") as zipped:
            zipped.writestr(zipfile.ZipInfo(name), data)
    else:
        with tarfile.open(fileobj=out, mode="w" if kind == "tar" else "w:gz") as tar:
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return out.getvalue()[:2048] if kind == "tar" else out.getvalue()  # The rest is padding.


def classes(drawings: list[bytes]) -> Iterator[bytes]:
    table = b"a b | y\n0 - | 0\n1 0 | 0\n1 1 | 1\n"
    answer = b".model m\n.inputs a b\n.outputs y\n.names a b y\n1- 1\n.end\n"
    for kind in ("zip", "tar", "tar.gz"):
        inner = archived("lab/answer.blif", answer, kind)
        yield bundle({"reference.txt": table, f"class/one_11_501_lab.{kind}": inner,
                      "class/two_12_502_lab.zip": archived(f"lab.{kind}", inner, "zip")})
    for drawing in drawings[:3]:
        yield bundle({"reference.circ": drawing, "class/one_11_501_lab.circ": drawing})


def dictionary(folders: list[str]) -> str:
    """The short strings in the readers' source, in libFuzzer's format."""
    words = {word for folder in folders for path in (ROOT / folder).rglob("*.cpp")
             for word in re.findall(r'"([!#-\[\]-~]{2,24})"', path.read_text())}
    return "".join(f'"{word}"\n' for word in sorted(words) if not word.endswith(".h"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gatec", type=Path)
    parser.add_argument("folder", type=Path, help="gets TARGET/ and TARGET.dict for each target")
    arguments = parser.parse_args()
    drawings = sorted(small_drawings(), key=len)
    targets = {
        "logisim": ([bundle({"design.circ": text}) for text in drawings], ["frontend/logisim"]),
        "kicad": ([*map(bundle, boards(SEEDS / "boards.txt")),
                   *exported(arguments.gatec, drawings[:2], KICAD_EXPORTS)], ["frontend/kicad"]),
        "logic": ([*exported(arguments.gatec, drawings, EXPORTS)],
                  ["frontend/logic", "frontend/tables", "ir"]),
        "grade": ([*classes(drawings)], ["grade"]),
    }
    for target, (seeds, sources) in targets.items():
        shutil.copytree(SEEDS / target, arguments.folder / target, dirs_exist_ok=True)
        for number, seed in enumerate(seeds):
            (arguments.folder / target / f"seed-{number}").write_bytes(seed)
        (arguments.folder / f"{target}.dict").write_text(dictionary(sources))


if __name__ == "__main__":
    main()
