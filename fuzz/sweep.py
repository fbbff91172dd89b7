"""Runs every design in a folder through every command, or damaged copies through one each.

A fault is a crash, a sanitizer's report, or a refusal that does not name a file. A run that
reaches the time cap is listed too, to be tried again on a build without sanitizers.
"""

import argparse
import os
import pty
import random
import re
import resource
import select
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

from damage import damage

DESIGNS = {".circ", ".kicad_sch", ".sch", ".net", ".xml", ".blif", ".aig", ".aag"}
COMPANIONS = {".lib", ".pro", ".kicad_pro"}
SIMULATE = "sim @ --ticks 4 --vcd out.vcd -o rows.csv"
# "@" is the design. `test` checks it against what `sim` printed. Grading's cap on memory is
# lifted, as a sanitizer reserves terabytes of addresses.
QUICK_COMMANDS = [
    "info @ --json", "check @", "table @", SIMULATE, "test @ rows.csv", "play @", "verilog @",
    "cpp @ --main", "export @ --to ir", "export @ --to blif", "export @ --to aiger",
    "export @ --to nets", "export @ --to svg", "equiv @ @ --effort 100",
    "assignment @", "grade @ @ --memory 4000000000"]
BOM = "bom @ --effort quick"
SLOW_EXPORTS = ["export @ --to circ", "export @ --effort quick --to kicad -o out.kicad_sch",
                "export @ --effort quick --to kicad-net"]
SANITIZER_OPTIONS = "detect_leaks=0:malloc_context_size=0:hard_rss_limit_mb=4000"
TABLE_BYTES_READ = 1 << 20
IDLE_SECONDS = 120


@dataclass
class Run:
    outcome: str  # "done", "refused", "capped" or "FAULT"
    seconds: float
    message: str


def judge(status: int, errors: str) -> tuple[str, str]:
    if report := re.search(r".*(Sanitizer|runtime error|Assertion|LLVM ERROR).*", errors):
        return "FAULT", report[0]
    if status == -signal.SIGXCPU:
        return "capped", ""
    if status in (0, 1):
        return "done", ""
    refusal = re.search(r"^(.*?): error: .*", errors, re.MULTILINE)
    if status == 2 and refusal and re.match(r"[^:]*\.\w+", refusal[1]):
        return "refused", refusal[0]
    return "FAULT", f"exit {status}: {refusal[0] if refusal else errors[:200]!r}"


def drain(output: int, command: str) -> bool:
    """Reads a command's output to its end, or else gives False."""
    total, waits = 0, 0
    while waits < 10 * IDLE_SECONDS:
        if not select.select([output], [], [], 0.1)[0]:
            waits += 1
            continue
        try:
            count = len(os.read(output, 1 << 16))
            if command == "play":
                os.write(output, b"q")
        except OSError:  # A terminal ends like this.
            return True
        total += count
        if count == 0 or (command == "table" and total > TABLE_BYTES_READ):
            return count == 0
    return False


def run(gatec: Path, line: str, design: Path, folder: Path, cap: int) -> Run:
    words = [str(design) if word == "@" else word for word in line.split()]
    ours, theirs = pty.openpty() if words[0] == "play" else os.pipe()
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            [str(gatec), *words], cwd=folder, stdout=theirs, stderr=errors,
            stdin=theirs if words[0] == "play" else subprocess.DEVNULL,
            env={**os.environ, "ASAN_OPTIONS": SANITIZER_OPTIONS, "TERM": "xterm"})
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (cap, cap + 5))
        os.close(theirs)
        if not (ended := drain(ours, words[0])):
            os.kill(process.pid, signal.SIGKILL)
        _, status, usage = os.wait4(process.pid, 0)
        os.close(ours)
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        outcome, message = judge(process.returncode if ended or words[0] != "table" else 0,
                                 errors.read().decode(errors="replace"))
    return Run(outcome, usage.ru_utime + usage.ru_stime, message)


def damaged_copy(design: Path, folder: Path, dice: random.Random) -> Path:
    """Damages the design or a file that it reads, with links to the others beside it."""
    beside = sorted(design.parent.iterdir())
    companions = [path for path in beside
                  if path.suffix in COMPANIONS and path.name.startswith(design.stem)]
    victim = dice.choice([design] * 4 + companions)
    copy = folder / "design"
    copy.mkdir()
    for path in beside:
        if path != victim:
            (copy / path.name).symlink_to(path)
    (copy / victim.name).write_bytes(damage(victim.read_bytes(), dice))
    # A legacy sheet below the root has no symbols, unless it is read from the root.
    roots = sorted(copy.glob("*-cache.lib")) if design.suffix == ".sch" else []
    if len(roots) == 1:
        return copy / roots[0].name.replace("-cache.lib", ".sch")
    return copy / design.name


def sweep_whole(options: argparse.Namespace,
                designs: list[Path]) -> Iterator[tuple[str, str, Run]]:
    for number, design in list(enumerate(designs))[options.first:]:
        exports = [SLOW_EXPORTS[number % len(SLOW_EXPORTS)]] if options.brief else SLOW_EXPORTS
        with tempfile.TemporaryDirectory() as folder:
            for line in [*QUICK_COMMANDS, BOM, *exports]:
                yield str(design), line, run(options.gatec, line, design, Path(folder), options.cap)


def sweep_damaged(options: argparse.Namespace,
                  designs: list[Path]) -> Iterator[tuple[str, str, Run]]:
    """Small files and quick commands are drawn more often, as they find as much for less."""
    # A legacy sheet is read with its whole project.
    weights = [1 / (path.stat().st_size + (500_000 if path.suffix == ".sch" else 20_000))
               for path in designs]
    for seed in range(options.first, options.first + options.damaged):
        dice = random.Random(seed)
        design = dice.choices(designs, weights)[0]
        line = dice.choice([*3 * QUICK_COMMANDS, BOM, *SLOW_EXPORTS])
        with tempfile.TemporaryDirectory() as name:
            copy = damaged_copy(design, Path(name), dice)
            if line.startswith("test"):
                run(options.gatec, SIMULATE, design, Path(name), options.cap)
            result = run(options.gatec, line, copy, Path(name), options.cap)
            yield f"{design} seed {seed}", line, result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of designs, which is only read")
    parser.add_argument("--gatec", type=Path, default=Path("build-fuzz/gatec"))
    parser.add_argument("--damaged", type=int, default=0, metavar="N", help="try N damaged copies")
    parser.add_argument("--first", type=int, default=0, help="the first seed, or the first design")
    parser.add_argument("--cap", type=int, default=10, help="processor seconds for one run")
    parser.add_argument("--brief", action="store_true", help="one slow export for each design")
    parser.add_argument("--verbose", action="store_true", help="list every run")
    options = parser.parse_args()
    options.gatec = options.gatec.resolve()
    designs = sorted(path for path in options.corpus.resolve().rglob("*") if path.suffix in DESIGNS)
    outcomes: Counter[str] = Counter()
    for name, line, result in (sweep_damaged if options.damaged else sweep_whole)(options, designs):
        outcomes[result.outcome] += 1
        if options.verbose or result.outcome in ("capped", "FAULT"):
            print(result.outcome, f"{result.seconds:.2f}", line, name, result.message, sep="\t",
                  flush=True)
    print(f"{len(designs)} designs, {outcomes.total()} runs:", dict(outcomes))
    sys.exit(1 if outcomes["FAULT"] or not outcomes else 0)


if __name__ == "__main__":
    main()
